infinisphere_test(project SOURCES layering_test.cpp manual_test.cpp
                  LIBRARIES test_harness infinisphere::arguments infinisphere::output)

add_test(NAME scripts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts_test.sh)
add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${PROJECT_BINARY_DIR})
# Both write the build's list of installed files.
set_tests_properties(install package PROPERTIES RESOURCE_LOCK manifest)
