cmake_minimum_required(VERSION 3.22)
project(sarsa LANGUAGES CXX)

find_package(dooq REQUIRED)
add_executable(sarsa sarsa.cc)
target_link_libraries(sarsa PRIVATE dooq::agent)
