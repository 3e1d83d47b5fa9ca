add_library(host STATIC)
target_link_libraries(host PUBLIC support Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(host SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})

target_sources(host PRIVATE printf.cpp)
