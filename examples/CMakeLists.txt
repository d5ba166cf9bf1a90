# A project that uses an installed goldenhour: cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(examples C)

find_package(goldenhour 0.1 REQUIRED)

add_executable(framebuffer_test framebuffer_test.c)
target_link_libraries(framebuffer_test PRIVATE goldenhour::goldenhour)

# Windows looks for a DLL beside the program.
if(WIN32)
  add_custom_command(TARGET framebuffer_test POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:goldenhour::goldenhour> $<TARGET_FILE_DIR:framebuffer_test>)
endif()

# The zip for Windows has no static library.
if(TARGET goldenhour::static)
  add_executable(teleport teleport.c)
  target_link_libraries(teleport PRIVATE goldenhour::static)
endif()

enable_testing()
add_test(NAME library COMMAND framebuffer_test "${goldenhour_SCENES_DIR}/avenue.json" fog)
add_test(NAME command COMMAND goldenhour::command info "${goldenhour_SCENES_DIR}/highlands.json")
