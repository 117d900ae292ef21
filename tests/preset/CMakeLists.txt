infinisphere_test(preset SOURCES built_in_test.cpp errors_test.cpp reading_test.cpp
                  LIBRARIES infinisphere::preset)
