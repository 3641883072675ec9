#!/usr/bin/env ruby
# frozen_string_literal: true

# The command line and Ruby interface of Unity's runner generator, handed over to cmock-host.

require_relative '../../../lib/cmock_host_program'

class UnityTestRunnerGenerator
  # `options` is nil, the path of a YAML file, or a Hash.
  def initialize(options = nil)
    @options = options
  end

  def run(test, runner, more_options = nil)
    CmockHostProgram.with_options(@options, more_options) do |arguments|
      CmockHostProgram.show(CmockHostProgram.generate(*arguments, '--', test, runner, command: 'runner'))
    end
  end
end

if File.identical?($PROGRAM_NAME, __FILE__)
  CmockHostProgram.script { CmockHostProgram.show(CmockHostProgram.generate(*ARGV, command: 'runner')) }
end
