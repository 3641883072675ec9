# frozen_string_literal: true

require 'securerandom'
require_relative 'cmock_host_program'

begin
  require 'ceedling/plugins/plugin'
rescue LoadError
  require 'ceedling/plugin' # Its place in Ceedling 1.0
end

# The Ceedling plugin that puts cmock-host in the place of CMock. Its hooks are called from several threads.
class CmockHost < Plugin
  # What Ceedling gets in place of a CMock.
  Generator = Struct.new(:plugin, :options) do
    def setup_mocks(header)
      plugin.mock(header, options)
    end
  end

  RUN_KEY = :cmock_host_run

  def setup
    return unless PROJECT_USE_MOCKS

    @lock = Mutex.new
    @test_files = []
    @link_flags = {}
    install_engine
    outdate_mocks
    plugin = self
    @ceedling[:generator_mocks].define_singleton_method(:manufacture) { |options| Generator.new(plugin, options) }
  end

  def pre_test(file)
    @lock&.synchronize { @test_files |= [file] }
  end

  # The mock is made next, on the same thread.
  def pre_mock_generate(details)
    Thread.current[:cmock_host_mock] = details
  end

  def pre_link_execute(details)
    flags = @lock&.synchronize { @link_flags[link_key(details[:executable])] }
    details[:flags] += flags.uniq if flags
  end

  def mock(header, options)
    details = Thread.current[:cmock_host_mock]
    test = details[:test].to_s
    flags = preprocessor_flags(test_file(test), details[:context])
    outcome = CmockHostProgram.with_options({ syntax: :both }, options.except(RUN_KEY)) do |arguments|
      CmockHostProgram.generate(*arguments, *flags, '--', header)
    end
    @ceedling[:loginator].log(outcome.warnings, Verbosity::COMPLAIN, LogLabels::NONE) unless outcome.warnings.empty?
    link_flags = outcome.files.grep(/\.ldflags\z/).flat_map { |file| File.readlines(file, chomp: true) }
    @lock.synchronize { (@link_flags[test] ||= []).concat(link_flags) }
  end

  private

  # Ceedling 1.2 keeps a mock while its header and options stay the same. With an option that differs in every run, it
  # keeps neither generator's mocks for the other, nor ours once a header that they take types from has changed.
  def outdate_mocks
    run = { RUN_KEY => SecureRandom.hex }
    changing = Module.new { define_method(:get_cmock_config) { super().merge(run) } }
    @ceedling[:configurator].singleton_class.prepend(changing)
  end

  # A test is named by its file's stem, and from Ceedling 1.2 on also by its folders below the test path.
  def test_file(name)
    files = @lock.synchronize { @test_files.select { |file| "/#{file.sub(/\.\w+\z/, '')}".end_with?("/#{name}") } }
    files.min_by(&:length) or raise CmockHostProgram::Error, "cannot find the file of the test #{name}"
  end

  # The name of the test whose folder holds an executable.
  def link_key(executable)
    @link_flags.keys.find { |name| File.dirname(executable).end_with?("/out/#{name}") }
  end

  # Ceedling has just copied CMock's sources there. Its own ceedling.h must not be hidden by ours.
  def install_engine
    Dir.mktmpdir('cmock-host') do |scratch|
      CmockHostProgram.run('runtime', scratch)
      engine = (Dir.children(scratch) - ['ceedling.h']).map { |name| File.join(scratch, name) }
      FileUtils.cp(engine, PROJECT_BUILD_VENDOR_CMOCK_PATH)
    end
  end

  # The test's folders and macros, so that types from other headers are known.
  def preprocessor_flags(file, context)
    finder = @ceedling[:include_pathinator]
    project = @ceedling[:configurator]
    folders = finder.lookup_test_directive_include_paths(file) + finder.collect_test_include_paths +
              project.collection_paths_support + project.collection_paths_include +
              project.collection_paths_libraries + project.collection_paths_vendor
    folders.uniq.flat_map { |folder| ['-I', folder] } + defines(file, context).flat_map { |define| ['-D', define] }
  end

  # Ceedling hands each define to a shell, in double quotes.
  def defines(file, context)
    source = @ceedling[:defineinator]
    context = :test unless source.defines_defined?(context: context)
    all = source.generate_test_definition(filepath: file) + source.defines(subkey: context, filepath: file)
    all.map { |define| define.to_s.gsub(/\\(["\\$`])/, '\1') }
  end
end
