cmake_minimum_required(VERSION 3.22)
project(dooq VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Distributed multi-agent reinforcement learning with DOO-Q")

option(DOOQ_TESTS "Build the tests and benchmarks" OFF)
option(DOOQ_WERROR "Treat warnings as errors" OFF)
set(DOOQ_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)
include(cmake/unity.cmake)

# Makes the library dooq_NAME from the folder NAME. The links below are the whole of the layering.
function(dooq_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(dooq_${name} STATIC ${sources})
  target_link_libraries(dooq_${name} ${ARGN})
  dooq_unity(dooq_${name})
endfunction()

add_subdirectory(proto)
dooq_layer(core PUBLIC fmt::fmt PRIVATE spdlog::spdlog tomlplusplus::tomlplusplus
           PkgConfig::Sodium)
target_include_directories(dooq_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(dooq_core PUBLIC cxx_std_20)
dooq_layer(net PUBLIC dooq_core dooq_proto Boost::headers PkgConfig::ZeroMQ PkgConfig::Sodium
           Threads::Threads)
dooq_layer(agent PUBLIC dooq_net)
dooq_layer(env_server PUBLIC dooq_net)
dooq_layer(coordinator PUBLIC dooq_net PRIVATE nlohmann_json::nlohmann_json)
include(cmake/page.cmake)
dooq_layer(cli PUBLIC dooq_agent dooq_env_server dooq_coordinator PRIVATE CLI11::CLI11)

add_executable(dooq cli/main.cc)
target_link_libraries(dooq PRIVATE dooq_cli)

# The program finds the shipped experiments relative to itself, in the build tree too.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/dooq)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/experiments ${PROJECT_BINARY_DIR}/share/dooq/experiments
     SYMBOLIC)

include(cmake/install.cmake)
include(cmake/debian.cmake)

if(DOOQ_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
