infinisphere_test(math SOURCES color_test.cpp LIBRARIES infinisphere::math)
