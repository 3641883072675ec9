#!/usr/bin/env ruby
# frozen_string_literal: true

# CMock's command line and Ruby interface, handed over to cmock-host.

require_relative 'cmock_host_program'

class CMock
  # `options` is nil, the path of a YAML file, or a Hash.
  def initialize(options = nil)
    @options = options
  end

  def setup_mocks(files, folder = nil)
    generate(files, folder && { subdir: folder })
  end

  def setup_skeletons(files)
    generate(files, { skeleton: true })
  end

  private

  def generate(files, more_options)
    headers = [files].flatten
    return if headers.empty?

    CmockHostProgram.with_options(@options, more_options) do |arguments|
      CmockHostProgram.show(CmockHostProgram.generate(*arguments, '--', *headers))
    end
  end
end

if File.identical?($PROGRAM_NAME, __FILE__)
  CmockHostProgram.script do
    has_own_depfile = ARGV.any? { |argument| argument.start_with?('--depfile') }
    outcome = has_own_depfile ? CmockHostProgram.run(*ARGV) : CmockHostProgram.generate(*ARGV)
    CmockHostProgram.show(outcome)
  end
end
