# Compiles the sources of each folder of a target as one unit. Most of a file's compile time goes to
# headers and templates that its neighbours use too, so this makes the build about three times
# faster. In return, names in unnamed namespaces must differ within a folder.
function(dooq_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # These have a large library to themselves, so that an edit next to them need not recompile it.
  list(FILTER sources EXCLUDE REGEX "/(dispatch|log|loop|run_folder)\\.cc$")
  # Domains are free to use the same names for their rules.
  list(FILTER sources EXCLUDE REGEX "/domains/[^/]*$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(source MATCHES "/core/settings")
      set(group settings)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
