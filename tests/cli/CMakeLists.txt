add_library(test_harness STATIC harness.cpp)
target_include_directories(test_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test_harness PRIVATE PROGRAM_PATH="$<TARGET_FILE:infinisphere>")
add_dependencies(test_harness infinisphere)

infinisphere_test(cli SOURCES command_line_test.cpp LIBRARIES test_harness infinisphere::arguments)
