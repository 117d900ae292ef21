find_package(tomlplusplus REQUIRED)

# presets/*.toml become an array of {name, text}, with aurora first.
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.toml)
list(PREPEND files ${PROJECT_SOURCE_DIR}/presets/aurora.toml)
list(REMOVE_DUPLICATES files)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(presets "")
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND presets "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_presets.inc CONTENT "@presets@" @ONLY)

infinisphere_library(preset
  camera.cpp canonical.cpp color_names.cpp document.cpp field.cpp group.cpp load.cpp
  motion_forms.cpp motions.cpp objects.cpp overrides.cpp section.cpp settings.cpp sources.cpp)
target_include_directories(infinisphere_preset PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(infinisphere_preset PUBLIC infinisphere::film PRIVATE tomlplusplus::tomlplusplus)
