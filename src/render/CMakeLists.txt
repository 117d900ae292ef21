find_package(OpenMP REQUIRED COMPONENTS CXX)

infinisphere_library(render bloom.cpp paths.cpp patterns.cpp renderer.cpp team.cpp)
target_link_libraries(infinisphere_render PUBLIC infinisphere::scene
                      PRIVATE infinisphere::kernels OpenMP::OpenMP_CXX)
