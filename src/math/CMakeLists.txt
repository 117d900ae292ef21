infinisphere_library(math color.cpp picture.cpp)
target_link_libraries(infinisphere_math PUBLIC infinisphere::base)
