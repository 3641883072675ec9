#!/usr/bin/env ruby
# frozen_string_literal: true

# Has cmock-host write the runner of a test file.

require_relative '../lib/cmock_host_program'

abort("usage: ruby #{$PROGRAM_NAME} TEST.c RUNNER.c") unless ARGV.size == 2

# A runner verifies only the mocks that it recognises, so it follows create_mock.rb in their prefix.
prefix = ENV['MOCK_PREFIX'] ? ["--mock_prefix=#{ENV['MOCK_PREFIX']}"] : []
CmockHostProgram.script do
  CmockHostProgram.show(CmockHostProgram.generate(*prefix, '--', *ARGV, command: 'runner'))
end
