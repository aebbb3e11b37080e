cmake_minimum_required(VERSION 3.16)
project(courtyard C)
set(CMAKE_C_STANDARD 99)

find_package(anyhz REQUIRED HINTS ${CMAKE_CURRENT_LIST_DIR}/../../cmake)
find_package(SDL2 2.0.18 REQUIRED)

add_executable(courtyard game.c draw.c)
target_link_libraries(courtyard anyhz::shared SDL2::SDL2)
