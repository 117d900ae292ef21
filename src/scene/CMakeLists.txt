infinisphere_library(scene objects.cpp)
target_link_libraries(infinisphere_scene PUBLIC infinisphere::math)
