add_executable(povray_export povray_export.cpp)
target_link_libraries(povray_export PRIVATE infinisphere::preset)
