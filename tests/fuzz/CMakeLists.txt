# libFuzzer targets, built with clang:
#   CXX=clang++ cmake -B build-fuzz -DINFINISPHERE_FUZZ=ON \
#     -DCMAKE_CXX_FLAGS="-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
#   cmake --build build-fuzz --target preset_fuzzer && mkdir -p build-fuzz/corpus
#   build-fuzz/preset_fuzzer -max_total_time=120 build-fuzz/corpus tests/fuzz/seeds presets
# Without the option they are only compiled, so that they keep up with the code.
option(INFINISPHERE_FUZZ "Link the fuzzers with libFuzzer" OFF)

function(infinisphere_fuzzer name library)
  if(INFINISPHERE_FUZZ)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
  endif()
  target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_fuzzer PRIVATE ${library})
endfunction()

infinisphere_fuzzer(preset infinisphere::preset)
infinisphere_fuzzer(options infinisphere::arguments)
