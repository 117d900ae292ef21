infinisphere_test(property SOURCES random_preset.cpp random_presets_test.cpp
                  LIBRARIES infinisphere::core)
