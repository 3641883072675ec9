# The same tests through CMake:
#   cmock-host runtime --cmake --harness build/runtime
#   cmake -B build/cmake && cmake --build build/cmake && ctest --test-dir build/cmake
cmake_minimum_required(VERSION 3.20)
project(thermostat C)

include(build/runtime/CMockHost.cmake)

cmock_add_mock(board_mocks HEADERS src/heater.h src/i2c.h src/sensor.h CONFIG project.yml)

cmock_add_test(test_thermostat TEST test/test_thermostat.c SOURCES src/thermostat.c MOCKS board_mocks)
cmock_add_test(test_sensor TEST test/test_sensor.c PARTIALS src/sensor.c MOCKS board_mocks)
