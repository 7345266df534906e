# libFuzzer targets, which need clang. scripts/fuzz builds and runs them.
add_library(dooq_fuzz_support OBJECT EXCLUDE_FROM_ALL support.cc)
target_link_libraries(dooq_fuzz_support PUBLIC dooq_cli)
target_compile_definitions(dooq_fuzz_support PRIVATE DOOQ_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
foreach(name experiment map coordinator server agent)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}_fuzzer.cc)
  target_link_libraries(fuzz_${name} PRIVATE dooq_fuzz_support)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
