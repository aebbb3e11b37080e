# The tests, as a user's project that has only the zip: cmake -Danyhz_DIR=anyhz-c/cmake
cmake_minimum_required(VERSION 3.16)
project(anyhz_tests C CXX)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Werror)
find_package(anyhz REQUIRED)

foreach(name IN ITEMS play refusals replay shuffle)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} anyhz::shared m)
endforeach()

configure_file(replay.c replay.cpp COPYONLY)
add_executable(replay_cpp ${CMAKE_CURRENT_BINARY_DIR}/replay.cpp)
target_include_directories(replay_cpp PRIVATE .)
target_link_libraries(replay_cpp anyhz::static)

add_executable(threads threads.cpp)
target_link_libraries(threads anyhz::shared pthread)

add_executable(allocation allocation.c)
target_link_libraries(allocation anyhz::static)
target_link_options(allocation PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign)
