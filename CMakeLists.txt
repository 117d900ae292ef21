cmake_minimum_required(VERSION 3.22)
project(infinisphere VERSION 1.1.0 LANGUAGES C CXX
        DESCRIPTION "Films, stills and plots of glowing balls in a mirror-lined sphere")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(INFINISPHERE_WERROR "Treat warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${INFINISPHERE_WERROR}>:-Werror>)

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)

# One static library for each folder of src/, so that a folder links only what it may use.
function(infinisphere_library name)
  add_library(infinisphere_${name} STATIC ${ARGN})
  add_library(infinisphere::${name} ALIAS infinisphere_${name})
  target_include_directories(infinisphere_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_compile_features(infinisphere_${name} PUBLIC cxx_std_20)
endfunction()

# Every folder here that has a CMakeLists.txt.
function(add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

add_subdirectories(src)

# All but the command line and the window.
add_library(infinisphere_core INTERFACE)
add_library(infinisphere::core ALIAS infinisphere_core)
target_link_libraries(infinisphere_core INTERFACE
                      infinisphere::preset infinisphere::frame infinisphere::plot)

# `infinisphere view` runs the second program.
if(TARGET infinisphere-view)
  add_dependencies(infinisphere infinisphere-view)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(packaging)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/bench)
endif()
