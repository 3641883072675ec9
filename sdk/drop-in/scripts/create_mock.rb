#!/usr/bin/env ruby
# frozen_string_literal: true

# Has cmock-host mock the headers that are named, with the settings of CMock's script of this name.

require_relative '../lib/cmock'

abort("usage: ruby #{$PROGRAM_NAME} HEADER...") if ARGV.empty?

options = {
  mock_path: ENV['MOCK_OUT'] || 'build/test/mocks',
  mock_prefix: ENV['MOCK_PREFIX'] || 'mock_',
  plugins: %w[ignore return_thru_ptr]
}
CmockHostProgram.script { CMock.new(options).setup_mocks(ARGV) }
