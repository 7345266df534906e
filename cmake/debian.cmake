# `cpack` in the build folder makes two Debian packages, one of each component.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The dooq maintainers" CACHE STRING "The maintainer of the packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_VERBATIM_VARIABLES ON)
# Whatever the umask of the build is.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME dooq)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION science)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "The dooq command, with its experiments and its manual.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SUGGESTS "dooq-dev, slurm-client")

# The CMake package looks for all the libraries that the build does.
execute_process(
  COMMAND bash -c [[source scripts/packages.sh; echo -n "${build_packages[*]}"]]
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE packages COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(packages)
list(FILTER packages INCLUDE REGEX "-dev$|^pkg-config$|^protobuf-compiler$")
list(JOIN packages ", " packages)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME dooq-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
    "Headers, static libraries and a CMake package, for learners and domains in C++.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "dooq (= ${PROJECT_VERSION}), ${packages}")

include(CPack)
