infinisphere_test(video SOURCES commands_test.cpp failures_test.cpp LIBRARIES test_harness)
