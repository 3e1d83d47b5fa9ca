add_library(host STATIC)
target_link_libraries(host PUBLIC support Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(host SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})

target_sources(host PRIVATE
  buffer.cpp callback_thread.cpp command_graph.cpp device.cpp error.cpp event.cpp kernel.cpp
  launch.cpp object.cpp printf.cpp program.cpp program_binary.cpp queue.cpp storage.cpp
  transfers.cpp)

# Apart from the rest, since the smyle command needs it too.
add_library(host-settings STATIC processors.cpp settings.cpp)
target_link_libraries(host-settings PUBLIC support)
target_include_directories(host-settings SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_link_libraries(host PUBLIC host-settings)
smyle_test(settings_tests SOURCES tests/settings_test.cpp LIBRARIES host-settings)
target_compile_definitions(settings_tests PRIVATE
  SMYLE_SETTINGS_PAGE="${PROJECT_SOURCE_DIR}/docs/settings.md")

# Apart from the rest, since the smyle command and the compiler's tests need it too.
add_library(host-compiler STATIC
  compiler/cache.cpp compiler/client.cpp compiler/helper.cpp compiler/identity.cpp process.cpp
  shared_object.cpp)
target_link_libraries(host-compiler
  PUBLIC compiler_protocol host-settings Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(host-compiler PRIVATE SMYLE_HELPER_PATH="libexec/smyle-compiler")
target_link_libraries(host PUBLIC host-compiler)
