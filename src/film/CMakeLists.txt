infinisphere_library(film
  cloud.cpp collisions.cpp film.cpp flight.cpp keyed.cpp layouts.cpp motion.cpp
  moving_scene.cpp objects.cpp search.cpp spline.cpp through.cpp)
target_link_libraries(infinisphere_film PUBLIC infinisphere::scene)
# Fused multiply-adds round differently, and a seed must give the same cloud on every CPU.
target_compile_options(infinisphere_film PRIVATE -ffp-contract=off)
