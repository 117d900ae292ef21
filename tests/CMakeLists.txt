find_package(Catch2 REQUIRED)

if(Catch2_VERSION VERSION_LESS 3)
  add_library(test_main STATIC support/main.cpp)
  target_compile_options(test_main PRIVATE -O0)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
else()
  add_library(test_main INTERFACE)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
endif()

# infinisphere_test(NAME SOURCES ... LIBRARIES ...) makes the program and ctest entry NAME_test.
function(infinisphere_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_test PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Catch2's macros are slow to optimise, and the work under test is in the libraries.
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE test_main ${ARG_LIBRARIES})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

add_subdirectories(.)
