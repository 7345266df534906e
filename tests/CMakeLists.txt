find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Optimising the tests would take longer than running them.
add_compile_options(-O0)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cc support/*.cc)
add_executable(dooq_tests ${sources})
target_link_libraries(dooq_tests PRIVATE dooq_cli GTest::gmock_main rapidcheck)
target_compile_definitions(dooq_tests PRIVATE DOOQ_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(dooq_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_test(NAME dooq_tests COMMAND dooq_tests --gtest_brief=1)
set_tests_properties(dooq_tests PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
