pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

infinisphere_library(plot
  bounces_plot.cpp canvas.cpp canvas_text.cpp caption.cpp checker.cpp density.cpp export.cpp figure.cpp
  framing.cpp layout.cpp listing.cpp paths_plot.cpp phase_plot.cpp ray_lines.cpp rays.cpp
  scales.cpp scenery.cpp section.cpp theme.cpp
)
target_link_libraries(infinisphere_plot PUBLIC infinisphere_render PRIVATE PkgConfig::cairo)
