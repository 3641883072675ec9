# frozen_string_literal: true

require 'fileutils'
require 'json'
require 'open3'
require 'tmpdir'

# Runs cmock-host for the Ceedling plugin and the drop-in folder. It keeps no state, so threads may share it.
module CmockHostProgram
  class Error < StandardError; end

  # What a run printed, and the files that it generated.
  Outcome = Struct.new(:output, :warnings, :files)

  # In a file these would start from that file's folder. As flags they start from the working folder.
  PATH_OPTIONS = %w[plugins plugin_paths templates include_paths compile_commands].freeze

  class << self
    # The CMOCK_HOST variable, else the program that wrote this folder, else the one on the PATH.
    def path
      return ENV['CMOCK_HOST'] unless ENV.fetch('CMOCK_HOST', '').empty?

      note = File.join(__dir__, 'cmock-host.path')
      noted = File.file?(note) ? File.read(note, encoding: 'UTF-8').chomp : ''
      File.file?(noted) ? noted : 'cmock-host'
    end

    # Raises an Error that holds the program's messages if it fails.
    def run(*arguments)
      output, warnings, status = capture(arguments)
      raise Error, (warnings.empty? ? "cmock-host failed: #{status}" : warnings.rstrip) unless status.success?

      Outcome.new(output, warnings, [])
    end

    # Runs a command that takes --depfile, and gives every generated file a new time.
    # CMock rewrites its files in each run, and builds count on that to compile a mock again.
    def generate(*arguments, command: [])
      Dir.mktmpdir('cmock-host') do |scratch|
        depfile = File.join(scratch, 'files.d')
        outcome = run(*command, '--depfile', depfile, *arguments)
        outcome.files = File.exist?(depfile) ? targets_of(depfile) : []
        FileUtils.touch(outcome.files)
        outcome
      end
    end

    # Yields the arguments that stand for each of `sources`: nil, the path of a YAML file, or a Hash.
    def with_options(*sources)
      Dir.mktmpdir('cmock-host') do |scratch|
        arguments = sources.compact.each_with_index.flat_map do |source, index|
          next ['-o', File.path(source)] unless source.respond_to?(:to_hash)

          arguments_for(plain(source.to_hash), File.join(scratch, "options-#{index}.yml"))
        end
        yield arguments
      end
    end

    # Shows what a run printed.
    def show(outcome)
      $stdout.write(outcome.output)
      $stderr.write(outcome.warnings)
    end

    # For a script: ends with the message alone, rather than a backtrace.
    def script
      yield
    rescue Error => e
      abort(e.message)
    end

    private

    def capture(arguments)
      program = path
      # The pair keeps a shell out of it.
      Open3.capture3([program, program], *arguments.map(&:to_s)).map do |part|
        part.is_a?(String) ? part.force_encoding('UTF-8').scrub : part
      end
    rescue SystemCallError => e
      raise Error, "cannot run cmock-host (#{e.message}). Put it on the PATH, or set CMOCK_HOST to its path."
    end

    def arguments_for(options, file)
      paths, others = options.partition { |key, _| PATH_OPTIONS.include?(key) }
      # JSON is YAML, and needs none of Ruby's tags.
      lines = others.map { |key, value| "  #{key.to_json}: #{value.to_json}\n" }
      File.write(file, ":cmock:\n#{lines.join}", encoding: 'UTF-8')
      ['-o', file, *paths.map { |key, value| "--#{key}=#{Array(value).join(';')}" }]
    end

    def plain(value)
      case value
      when nil, true, false, Numeric then value
      when Hash then value.to_h { |key, item| [key.to_s, plain(item)] }
      when Regexp then value.casefold? ? "(?i:#{value.source})" : value.source
      else value.respond_to?(:to_ary) ? value.to_ary.map { |item| plain(item) } : value.to_s
      end
    end

    def targets_of(depfile)
      targets = File.binread(depfile)[/\A.*(?=:(?: \\)?$)/n]
      targets.scan(/(?:\\[ \t]|[^ ])+/n).map do |target|
        target.gsub(/\\([ \t#:])|\$(\$)/n, '\1\2').force_encoding('UTF-8')
      end
    end
  end
end
