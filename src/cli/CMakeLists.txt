find_package(cxxopts REQUIRED)
pkg_check_modules(avutil REQUIRED IMPORTED_TARGET libavutil)

# The command line as text, apart from what the commands do with it.
infinisphere_library(arguments arguments.cpp options.cpp values.cpp)
target_link_libraries(infinisphere_arguments PUBLIC infinisphere::base PRIVATE cxxopts::cxxopts)

infinisphere_library(cli program.cpp progress.cpp settings.cpp view.cpp)
target_link_libraries(infinisphere_cli PUBLIC infinisphere::arguments infinisphere_preset
                      infinisphere_frame)

add_executable(infinisphere
  main.cpp
  check.cpp
  plot.cpp
  presets.cpp
  ray_options.cpp
  still.cpp
  survey.cpp
  trace.cpp
  video.cpp
)
target_link_libraries(infinisphere PRIVATE infinisphere::cli infinisphere::plot PkgConfig::avutil)
target_compile_definitions(infinisphere PRIVATE PROJECT_VERSION="${PROJECT_VERSION}"
                           PROJECT_DESCRIPTION="${PROJECT_DESCRIPTION}")
install(TARGETS infinisphere)
