# Assembles the Python package in python/wikicrawl of the build folder. The install component `python` has it.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
set(package ${PROJECT_BINARY_DIR}/python/wikicrawl)

file(GLOB native_sources CONFIGURE_DEPENDS src/python/*.cpp)
Python_add_library(wikicrawl_native MODULE WITH_SOABI ${native_sources})
set_target_properties(wikicrawl_native PROPERTIES OUTPUT_NAME native LIBRARY_OUTPUT_DIRECTORY ${package}/_lib
  CXX_VISIBILITY_PRESET hidden UNITY_BUILD ${WIKICRAWL_UNITY})
# No time is spent in the bindings, and optimising them would only slow the build.
target_compile_options(wikicrawl_native PRIVATE -O0)
target_link_libraries(wikicrawl_native PRIVATE wikicrawl_core pybind11::headers)

file(GLOB_RECURSE python_files CONFIGURE_DEPENDS python/wikicrawl/*.py python/wikicrawl/*.pyi)
set(stub_writer ${PROJECT_SOURCE_DIR}/scripts/write_stubs.py)
add_custom_command(OUTPUT python.stamp
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/python/wikicrawl ${package}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:wikicrawl> ${package}/_lib
  COMMAND Python::Interpreter -B ${stub_writer} ${package}
  COMMAND ${CMAKE_COMMAND} -E touch python.stamp
  DEPENDS wikicrawl wikicrawl_native ${python_files} ${stub_writer} COMMENT "Assembling the Python package")
add_custom_target(wikicrawl_python ALL DEPENDS python.stamp)

set(only_for_python COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS wikicrawl wikicrawl_native DESTINATION wikicrawl/_lib ${only_for_python})
install(DIRECTORY ${package} DESTINATION . ${only_for_python} FILES_MATCHING REGEX "\\.(py|pyi|typed)$"
  PATTERN __pycache__ EXCLUDE)
