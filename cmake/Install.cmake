# What `cmake --install` and `cpack` put on a machine. The programs find their data relative to
# themselves, so bin/ and share/gauntlet/ are fixed, and an installed tree can be moved.
foreach(program gen solve judge)
  set(page ${PROJECT_BINARY_DIR}/manual/${program}.1)
  set(completion ${PROJECT_BINARY_DIR}/manual/${program})
  install(TARGETS ${program} DESTINATION bin)
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()

set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(DIRECTORY configs DESTINATION share/gauntlet PATTERN ".*" EXCLUDE)

# Of testdata/, the folders that the bundled problems name; the rest serves only the tests.
file(GLOB_RECURSE configs CONFIGURE_DEPENDS configs/*.yaml)
set(folders)
foreach(config ${configs})
  file(READ ${config} text)
  string(REGEX MATCHALL "testdata/[A-Za-z0-9_-]+" named "${text}")
  list(APPEND folders ${named})
endforeach()
list(REMOVE_DUPLICATES folders)
install(DIRECTORY ${folders} DESTINATION share/gauntlet/testdata
        PATTERN ".*" EXCLUDE PATTERN "__pycache__" EXCLUDE)

set(documents ${CMAKE_INSTALL_DATADIR}/doc/gauntlet)
install(DIRECTORY docs DESTINATION ${documents})
install(FILES README.md CHANGELOG.md DESTINATION ${documents} OPTIONAL)
install(FILES LICENSE DESTINATION ${documents} RENAME copyright OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME gauntlet)
set(CPACK_PACKAGE_CONTACT "The Gauntlet developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "test generator and batch judge for programming problems")
set(CPACK_PACKAGE_DESCRIPTION
    "gen writes inputs from a description, solve writes the expected outputs,\nand judge runs programs on them in a sandbox and reports their verdicts.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The bundled problems' reference solutions are C++ and Python.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, python3")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS lld)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "bash-completion, default-jdk-headless, golang-go, kotlin, nodejs, pypy3, rustc")
include(CPack)
