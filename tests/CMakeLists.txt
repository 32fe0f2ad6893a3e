find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp fuzz/lua_programs.cpp fuzz/targets.cpp)
add_executable(unit_tests ${test_sources})
wikicrawl_unity_build(unit_tests)
target_include_directories(unit_tests PRIVATE .)
# Tests spend their time in the code under test; optimising them would only slow the build.
target_compile_options(unit_tests PRIVATE -O0)
target_link_libraries(unit_tests PRIVATE wikicrawl_cli wikicrawl_core GTest::gmock)
set_source_files_properties(support/files.cpp PROPERTIES
  COMPILE_DEFINITIONS WIKICRAWL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)

add_executable(generate_store bench/generate_store.cpp)
target_link_libraries(generate_store PRIVATE wikicrawl_core)

if(WIKICRAWL_SANITIZE STREQUAL address)
  target_precompile_headers(unit_tests PRIVATE <gtest/gtest.h>)
  add_executable(fuzzer fuzz/main.cpp fuzz/lua_programs.cpp fuzz/targets.cpp support/pages.cpp support/wikitext.cpp)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_include_directories(fuzzer PRIVATE .)
  target_link_libraries(fuzzer PRIVATE wikicrawl_core)
endif()
