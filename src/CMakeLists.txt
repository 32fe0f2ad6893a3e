find_package(Threads REQUIRED)
find_package(BZip2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WIKICRAWL_DEPS REQUIRED IMPORTED_TARGET
  libcurl>=7.85 libpq icu-uc icu-i18n htmlcxx spdlog fmt libzstd libdeflate pugixml libxml-2.0
  zlib liblzma libarchive libxxhash libcrypto nlohmann_json lua5.1-c++ libbrotlidec libzim sqlite3
  libseccomp opencc xapian-core)

# For a library that not every system gives a .pc file. Makes the target wikicrawl_NAME.
function(wikicrawl_find name header)
  add_library(wikicrawl_${name} INTERFACE)
  pkg_check_modules(WIKICRAWL_${name} QUIET IMPORTED_TARGET ${name})
  if(WIKICRAWL_${name}_FOUND)
    target_link_libraries(wikicrawl_${name} INTERFACE PkgConfig::WIKICRAWL_${name})
    return()
  endif()
  find_path(WIKICRAWL_${name}_HEADERS ${header} REQUIRED)
  target_include_directories(wikicrawl_${name} SYSTEM INTERFACE ${WIKICRAWL_${name}_HEADERS})
  # Some can be their header alone.
  find_library(WIKICRAWL_${name}_LIBRARY ${name})
  if(WIKICRAWL_${name}_LIBRARY)
    target_link_libraries(wikicrawl_${name} INTERFACE ${WIKICRAWL_${name}_LIBRARY})
  endif()
endfunction()

wikicrawl_find(lmdb lmdb.h)
wikicrawl_find(tomlplusplus toml++/toml.h)

# Makes FUNCTION.cpp, in which that function returns the files by their paths below FOLDER, or else by name.
function(wikicrawl_embed function folder)
  set(script ${PROJECT_SOURCE_DIR}/scripts/cmake/embed_files.cmake)
  add_custom_command(OUTPUT ${function}.cpp
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DFOLDER=${folder} "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script} COMMENT "Embedding ${folder}" VERBATIM)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp PROPERTIES
    COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

file(GLOB_RECURSE tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.tsv ${PROJECT_SOURCE_DIR}/data/*.toml)
wikicrawl_embed(embedded_files ${PROJECT_SOURCE_DIR}/data ${tables})
file(GLOB lua_files CONFIGURE_DEPENDS wikitext/lua/library/*.lua)
wikicrawl_embed(lua_library_files ${CMAKE_CURRENT_SOURCE_DIR}/wikitext/lua/library ${lua_files})
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS WIKICRAWL_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp web/*.cpp)
file(GLOB python_sources CONFIGURE_DEPENDS python/*.cpp)
list(REMOVE_ITEM core_sources ${cli_sources} ${python_sources} ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp
  ${CMAKE_CURRENT_SOURCE_DIR}/rendering/workers/launcher.cpp)
add_library(wikicrawl_core OBJECT ${core_sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/lua_library_files.cpp)
set_target_properties(wikicrawl_core PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
wikicrawl_unity_build(wikicrawl_core)
target_include_directories(wikicrawl_core PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(wikicrawl_core PUBLIC PkgConfig::WIKICRAWL_DEPS wikicrawl_lmdb BZip2::BZip2 Threads::Threads
  wikicrawl_tomlplusplus ${CMAKE_DL_LIBS} wikicrawl_warnings)

# Only unoptimised builds gain much from it.
if(WIKICRAWL_SANITIZE OR NOT PROJECT_IS_TOP_LEVEL)
  target_precompile_headers(wikicrawl_core PUBLIC <algorithm> <chrono> <deque> <filesystem> <functional> <map> <memory>
    <mutex> <optional> <random> <set> <string> <unordered_map> <unordered_set> <vector> <fmt/format.h>)
endif()

# The public library is shared, so that its users need none of the dependencies' headers.
add_library(wikicrawl_library SHARED)
add_library(wikicrawl::wikicrawl ALIAS wikicrawl_library)
set_target_properties(wikicrawl_library PROPERTIES
  OUTPUT_NAME wikicrawl EXPORT_NAME wikicrawl VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(wikicrawl_library PUBLIC cxx_std_20)
target_include_directories(wikicrawl_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(wikicrawl_library PRIVATE wikicrawl_core)

# The library starts this program, which it finds beside itself, to render pages.
add_executable(wikicrawl_launcher rendering/workers/launcher.cpp)
set_target_properties(wikicrawl_launcher PROPERTIES
  OUTPUT_NAME wikicrawl-worker RUNTIME_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:wikicrawl_library>)
target_link_libraries(wikicrawl_launcher PRIVATE ${CMAKE_DL_LIBS} wikicrawl_warnings)
add_dependencies(wikicrawl_library wikicrawl_launcher)

if(WIKICRAWL_PROGRAM)
  pkg_check_modules(WIKICRAWL_CLI_DEPS REQUIRED IMPORTED_TARGET CLI11 prometheus-cpp-core)
  wikicrawl_find(cpp-httplib httplib.h)
  find_file(WIKICRAWL_D3 d3.min.js PATHS /usr/share/nodejs/d3/dist NO_DEFAULT_PATH REQUIRED
    DOC "d3.min.js of D3 5")
  file(GLOB page_files CONFIGURE_DEPENDS web/page/*)
  wikicrawl_embed(page_files ${CMAKE_CURRENT_SOURCE_DIR}/web/page ${page_files} ${WIKICRAWL_D3})
  add_library(wikicrawl_cli OBJECT ${cli_sources} ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
  wikicrawl_unity_build(wikicrawl_cli)
  target_link_libraries(wikicrawl_cli PUBLIC wikicrawl_core PkgConfig::WIKICRAWL_CLI_DEPS wikicrawl_cpp-httplib)

  add_executable(wikicrawl main.cpp)
  set_target_properties(wikicrawl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(wikicrawl PRIVATE wikicrawl_cli wikicrawl_core)
  # It saves a sixth of an import's time. The sanitizers have their own, and the library leaves the choice to its user.
  if(NOT WIKICRAWL_SANITIZE)
    find_library(WIKICRAWL_MIMALLOC mimalloc REQUIRED)
    target_link_libraries(wikicrawl PRIVATE ${WIKICRAWL_MIMALLOC})
  endif()
endif()
