# A project that uses the library, as another one would.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(WIKICRAWL_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(wikicrawl GIT_REPOSITORY ${WIKICRAWL_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(wikicrawl)
else()
  find_package(wikicrawl REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE wikicrawl::wikicrawl)

add_executable(route route.cpp)
target_link_libraries(route PRIVATE wikicrawl::wikicrawl)
