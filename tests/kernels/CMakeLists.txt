infinisphere_test(kernels SOURCES descent_test.cpp LIBRARIES infinisphere::kernels infinisphere_highway)
