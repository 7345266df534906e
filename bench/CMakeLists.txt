add_executable(dooq_plain_planner EXCLUDE_FROM_ALL plain_planner.cc)
target_link_libraries(dooq_plain_planner PRIVATE dooq_cli)
set_target_properties(dooq_plain_planner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Loops that do one experiment and nothing else, and a bare ZeroMQ cycle.
add_custom_target(yardsticks)
foreach(name goldmine predator_prey wire)
  add_executable(yardstick_${name} EXCLUDE_FROM_ALL yardsticks/${name}.cc)
  target_link_libraries(yardstick_${name} PRIVATE Boost::headers PkgConfig::ZeroMQ)
  add_dependencies(yardsticks yardstick_${name})
endforeach()
