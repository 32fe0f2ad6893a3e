find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(unit_tests ${test_sources})
target_include_directories(unit_tests PRIVATE .)
# Tests spend their time in the code under test; optimising them would only slow the build.
target_compile_options(unit_tests PRIVATE -O0)
target_link_libraries(unit_tests PRIVATE wikicrawl_cli wikicrawl_core GTest::gmock_main)
set_source_files_properties(support/files.cpp PROPERTIES
  COMPILE_DEFINITIONS WIKICRAWL_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)
