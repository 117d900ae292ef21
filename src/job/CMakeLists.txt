find_package(Threads REQUIRED)

# The frame loop, which takes its frames from anywhere.
infinisphere_library(job film.cpp frame_loop.cpp job.cpp parts.cpp stills.cpp)
target_link_libraries(infinisphere_job PUBLIC infinisphere::output PRIVATE Threads::Threads)
target_compile_definitions(infinisphere_job PRIVATE PROJECT_VERSION="${PROJECT_VERSION}")

# The frames of a film.
infinisphere_library(frame frame.cpp)
target_link_libraries(infinisphere_frame PUBLIC infinisphere::job infinisphere_film
                      infinisphere_render)
