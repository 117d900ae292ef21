infinisphere_library(base text.cpp)
target_link_libraries(infinisphere_base PUBLIC fmt::fmt)
