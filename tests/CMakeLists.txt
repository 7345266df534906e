find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Optimising the tests would take longer than running them.
add_compile_options(-O0)

# The example domain of docs/adding-a-domain.md, and the dooq program with it.
add_library(dooq_example_domain STATIC example/cat_and_mouse.cc)
target_link_libraries(dooq_example_domain PUBLIC dooq_cli)
add_executable(dooq_example example/main.cc)
target_link_libraries(dooq_example PRIVATE dooq_example_domain)

# The custom agent of docs/custom-agents.md.
add_executable(sarsa ${PROJECT_SOURCE_DIR}/examples/cpp/sarsa.cc)
target_link_libraries(sarsa PRIVATE dooq::agent)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cc support/*.cc)
add_executable(dooq_tests ${sources})
target_link_libraries(dooq_tests PRIVATE dooq_cli dooq_example_domain GTest::gmock_main rapidcheck)
dooq_unity(dooq_tests)
target_compile_definitions(dooq_tests PRIVATE DOOQ_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(dooq_tests dooq_example sarsa PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_test(NAME dooq_tests COMMAND dooq_tests --gtest_brief=1)
set_tests_properties(dooq_tests PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)

add_subdirectory(fuzz)
