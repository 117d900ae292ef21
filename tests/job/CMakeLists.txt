infinisphere_test(job SOURCES film_test.cpp resume_test.cpp sound_test.cpp
                  LIBRARIES infinisphere::job test_harness)
