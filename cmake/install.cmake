# Two components: `runtime` is the program with its data, and `development` is what C++ code needs
# to build against dooq. Nothing installed holds an absolute path, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# cli/shipped.cc expects bin and share side by side.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME runtime)
install(TARGETS dooq DESTINATION bin)
install(DIRECTORY experiments DESTINATION share/dooq)
install(DIRECTORY proto DESTINATION share/dooq FILES_MATCHING PATTERN *.proto)
install(DIRECTORY docs/ DESTINATION share/doc/dooq)
install(FILES CHANGELOG.md DESTINATION share/doc/dooq)

# Installs, as share/PATH, what dooq prints when it is given the other arguments.
function(dooq_install_output path)
  set(file ${PROJECT_BINARY_DIR}/share/${path})
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
  add_custom_command(TARGET dooq POST_BUILD COMMAND dooq ${ARGN} > ${file} VERBATIM)
  install(FILES ${file} DESTINATION share/${folder})
endfunction()
dooq_install_output(man/man1/dooq.1 manual)
dooq_install_output(bash-completion/completions/dooq completion bash)
dooq_install_output(zsh/vendor-completions/_dooq completion zsh)
dooq_install_output(fish/vendor_completions.d/dooq.fish completion fish)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(layers core net agent env_server coordinator cli)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/dooq)
install(DIRECTORY ${layers} DESTINATION ${headers} FILES_MATCHING PATTERN *.h
        PATTERN page EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/proto/dooq DESTINATION ${headers}
        FILES_MATCHING PATTERN *.h)
foreach(layer proto ${layers})
  set_target_properties(dooq_${layer} PROPERTIES EXPORT_NAME ${layer})
  add_library(dooq::${layer} ALIAS dooq_${layer})
  install(TARGETS dooq_${layer} EXPORT dooq INCLUDES DESTINATION ${headers})
endforeach()
# A user's learner must round as the built-in ones do.
target_compile_options(dooq_core INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)

# The layers are static libraries, so their users link to all that they link to.
file(READ cmake/libraries.cmake libraries)
string(REGEX REPLACE "find_package\\(([^)]*) REQUIRED" "find_dependency(\\1" libraries "${libraries}")
set(config ${PROJECT_BINARY_DIR}/package/dooq-config)
file(CONFIGURE OUTPUT ${config}.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
@libraries@
include(${CMAKE_CURRENT_LIST_DIR}/dooq-targets.cmake)
]])
write_basic_package_version_file(${config}-version.cmake COMPATIBILITY SameMinorVersion)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/dooq)
install(FILES ${config}.cmake ${config}-version.cmake DESTINATION ${package})
install(EXPORT dooq NAMESPACE dooq:: FILE dooq-targets.cmake DESTINATION ${package})
