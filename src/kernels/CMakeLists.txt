pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)

add_library(infinisphere_highway INTERFACE)
target_link_libraries(infinisphere_highway INTERFACE PkgConfig::highway)
target_compile_options(infinisphere_highway INTERFACE -ffp-contract=fast -fno-math-errno -Wno-psabi
                       -include ${CMAKE_CURRENT_SOURCE_DIR}/disabled_targets.h)

infinisphere_library(kernels develop.cpp fineness.cpp rows.cpp stage.cpp targets.cpp tiles.cpp
                     tree.cpp walker.cpp)
target_link_libraries(infinisphere_kernels PUBLIC infinisphere::scene PRIVATE infinisphere_highway)

foreach(dimensions 2 3 4)
  add_library(infinisphere_tracer${dimensions} OBJECT tracer.cpp)
  target_compile_definitions(infinisphere_tracer${dimensions} PRIVATE DIMENSIONS=${dimensions})
  target_link_libraries(infinisphere_tracer${dimensions} PRIVATE infinisphere::scene infinisphere_highway)
  target_sources(infinisphere_kernels PRIVATE $<TARGET_OBJECTS:infinisphere_tracer${dimensions}>)
endforeach()
