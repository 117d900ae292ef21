find_package(OpenMP REQUIRED COMPONENTS CXX)

infinisphere_library(render bloom.cpp paths.cpp patterns.cpp renderer.cpp team.cpp)
target_link_libraries(infinisphere_render PUBLIC infinisphere::scene PRIVATE infinisphere::kernels)

# g++'s OpenMP is linked statically: see team.cpp. clang's reads its settings late enough as it is.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  find_package(Threads REQUIRED)
  target_compile_options(infinisphere_render PRIVATE ${OpenMP_CXX_FLAGS})
  target_link_libraries(infinisphere_render PRIVATE -l:libgomp.a Threads::Threads ${CMAKE_DL_LIBS})
else()
  target_link_libraries(infinisphere_render PRIVATE OpenMP::OpenMP_CXX)
endif()
