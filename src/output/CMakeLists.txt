# FFmpeg 5.1 or later. libavfilter and libswscale are left out: nothing here scales or converts
# colour, and libavfilter would add 20 ms to every start of the program.
pkg_check_modules(libav REQUIRED IMPORTED_TARGET GLOBAL
                  libavcodec>=59.37 libavformat libavutil libswresample)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

infinisphere_library(output
  audio_track.cpp encoder.cpp files.cpp formats.cpp gif.cpp join.cpp libav.cpp muxer.cpp
  numbered.cpp palette.cpp pending_file.cpp quicktime.cpp repack.cpp segment.cpp sound_reader.cpp
  stb.cpp still.cpp)
target_include_directories(infinisphere_output SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(infinisphere_output PUBLIC infinisphere::math PkgConfig::libav
                      PRIVATE PkgConfig::libdeflate)
