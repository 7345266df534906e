find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Protobuf REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ZeroMQ REQUIRED IMPORTED_TARGET libzmq)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)
# CMake places libzmq's other flags one way at first and another way from its cache, so a second
# configuration would rebuild everything. zmq.h needs none of them.
set_target_properties(PkgConfig::ZeroMQ PROPERTIES
  INTERFACE_COMPILE_OPTIONS "" INTERFACE_INCLUDE_DIRECTORIES ${ZeroMQ_INCLUDEDIR})
