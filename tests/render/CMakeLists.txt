add_library(render_test_support STATIC comparison.cpp scenes.cpp)
target_link_libraries(render_test_support PUBLIC reference_tracer infinisphere::render
                      infinisphere::preset PkgConfig::highway)
target_compile_definitions(render_test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

infinisphere_test(render
  SOURCES look_test.cpp optics_test.cpp painter_test.cpp reference_test.cpp sampling_test.cpp
  LIBRARIES render_test_support)
