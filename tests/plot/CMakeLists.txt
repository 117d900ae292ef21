infinisphere_test(plot SOURCES geometry_test.cpp commands_test.cpp
                  LIBRARIES test_harness infinisphere::plot infinisphere::preset)
