find_package(Threads REQUIRED)

# The window's state and its drawing, which need no display.
infinisphere_library(view
  camera_keys.cpp controls.cpp file_watch.cpp painter.cpp session.cpp session_pointer.cpp
  shot.cpp steering.cpp workpiece.cpp
)
target_link_libraries(infinisphere_view PUBLIC infinisphere::plot infinisphere::preset
                      infinisphere::frame Threads::Threads)

# A program of its own, which `infinisphere view` becomes, so that no other command loads SDL.
pkg_check_modules(sdl2 IMPORTED_TARGET sdl2)
if(sdl2_FOUND)
  add_executable(infinisphere-view ../cli/window_main.cpp viewer.cpp window.cpp)
  target_link_libraries(infinisphere-view PRIVATE infinisphere::view infinisphere::cli PkgConfig::sdl2)
  install(TARGETS infinisphere-view)
else()
  message(STATUS "SDL2 was not found, so 'infinisphere view' will have no window")
endif()
