cmake_minimum_required(VERSION 3.25)
project(wikicrawl VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "A polite, resumable crawler that turns a wiki into word lists and page text")

option(WIKICRAWL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WIKICRAWL_PROGRAM "Build the wikicrawl program, and the rules that install it" ${PROJECT_IS_TOP_LEVEL})
option(WIKICRAWL_PYTHON "Build the Python package, in python/ of the build folder; needs pybind11" OFF)
option(WIKICRAWL_WERROR "Make compiler warnings errors" OFF)
set(WIKICRAWL_SANITIZE "" CACHE STRING "address (with UBSan and libFuzzer) or thread; needs clang")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
include(GNUInstallDirs)

add_library(wikicrawl_warnings INTERFACE)
# g++ 12 raises false -Wrestrict and -Wmaybe-uninitialized alarms inside std::string and std::optional, and g++ 16
# false -Wdangling-pointer ones at an initializer list in a conditional expression.
target_compile_options(wikicrawl_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-Wno-dangling-pointer>"
  $<$<BOOL:${WIKICRAWL_WERROR}>:-Werror>)

if(WIKICRAWL_SANITIZE)
  include(scripts/cmake/sanitize.cmake)
endif()
include(scripts/cmake/unity.cmake)
add_subdirectory(src)
if(WIKICRAWL_PROGRAM)
  include(scripts/cmake/install.cmake)
endif()
if(WIKICRAWL_PYTHON AND WIKICRAWL_PROGRAM)
  include(scripts/cmake/python.cmake)
endif()
if(WIKICRAWL_TESTS AND WIKICRAWL_PROGRAM)
  enable_testing()
  add_subdirectory(tests)
endif()
