infinisphere_test(film SOURCES flight_test.cpp group_test.cpp motion_test.cpp
                  LIBRARIES infinisphere::preset)
