add_library(reference_tracer STATIC surfaces.cpp tracer.cpp)
target_include_directories(reference_tracer PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
