infinisphere_test(output SOURCES output_test.cpp LIBRARIES infinisphere::output test_harness)
target_include_directories(output_test SYSTEM PRIVATE ${STB_INCLUDE_DIR})
