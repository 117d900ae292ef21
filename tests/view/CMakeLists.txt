infinisphere_test(view SOURCES session_test.cpp LIBRARIES test_harness infinisphere::view)

# Needs Xvfb and xdotool.
if(TARGET infinisphere-view)
  infinisphere_test(window SOURCES window_test.cpp LIBRARIES test_harness)
  add_dependencies(window_test infinisphere-view)
endif()
