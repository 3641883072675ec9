cmake_minimum_required(VERSION 3.20)
project(tank C CXX)
include(rt/CMockHost.cmake)

cmock_add_mock(valve_googletest HEADERS valve.h CONFIG cmock.yml FRAMEWORK googletest)
cmock_add_test(tank_googletest TEST test_googletest.cpp SOURCES tank.c MOCKS valve_googletest)

cmock_add_mock(valve_cmocka HEADERS valve.h CONFIG cmock.yml FRAMEWORK cmocka)
cmock_add_test(tank_cmocka TEST test_cmocka.c SOURCES tank.c MOCKS valve_cmocka)

cmock_add_mock(valve_cpputest HEADERS valve.h CONFIG cmock.yml FRAMEWORK cpputest)
cmock_add_test(tank_cpputest TEST test_cpputest.cpp SOURCES tank.c MOCKS valve_cpputest)

cmock_add_mock(valve_custom HEADERS valve.h CONFIG cmock.yml FRAMEWORK custom)
cmock_add_test(tank_custom TEST test_custom.c SOURCES tank.c tiny.c MOCKS valve_custom)
