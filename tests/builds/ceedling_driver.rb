# frozen_string_literal: true

# Calls the plugin as Ceedling does, for two tests at once. The argument is the :cmock section, in JSON.

require 'cmock_host'

PROJECT_USE_MOCKS = true
PROJECT_BUILD_VENDOR_CMOCK_PATH = 'vendor'
Verbosity = Module.new { const_set(:COMPLAIN, 2) }
LogLabels = Module.new { const_set(:NONE, 0) }

def double(**methods)
  methods.each_with_object(Object.new) { |(name, body), object| object.define_singleton_method(name, &body) }
end

none = proc { |*| [] }
ceedling = {
  generator_mocks: Object.new,
  loginator: double(log: proc { |text, *| puts "logged: #{text}" }),
  include_pathinator: double(lookup_test_directive_include_paths: proc { |_| ['types'] }, collect_test_include_paths: none),
  configurator: double(collection_paths_support: none, collection_paths_include: proc { ['src'] },
                       get_cmock_config: proc { { mock_prefix: 'fake_' } },
                       collection_paths_libraries: none, collection_paths_vendor: proc { ['vendor'] }),
  defineinator: double(defines_defined?: proc { |**| true }, generate_test_definition: none,
                       defines: proc { |filepath:, **| ["IN_#{File.basename(filepath, '.c')}"] })
}
plugin = CmockHost.new(ceedling)

tests = %w[test_garden sub/test_other]
tests.each { |test| plugin.pre_test("test/#{test}.c") }
threads = tests.map do |test|
  Thread.new do
    plugin.pre_mock_generate({ test: test, context: :test })
    options = { **ceedling[:configurator].get_cmock_config, mock_path: "mocks/#{test}", verbosity: 1, vendor_path: 'unused', defines: [] }
    ceedling[:generator_mocks].manufacture(options.merge(JSON.parse(ARGV[0], symbolize_names: true)))
                              .setup_mocks('src/pump.h')
  end
end
threads.each(&:join)

link = { executable: 'build/test/out/test_garden/test_garden.out', flags: ['-g'] }
plugin.pre_link_execute(link)
puts "options: #{ceedling[:configurator].get_cmock_config}"
puts "test_garden links with #{link[:flags]}"
