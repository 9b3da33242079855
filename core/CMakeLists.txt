gauntlet_library(core "^sandbox/(helper|parent)/")
target_link_libraries(gauntlet_core
  PUBLIC Boost::filesystem fmt::fmt nlohmann_json::nlohmann_json SQLite::SQLite3 Threads::Threads
  PRIVATE Boost::program_options yaml-cpp LibArchive::LibArchive pugixml OpenSSL::Crypto
          ${RE2_LIBRARY} ${SECCOMP_LIBRARY} ${UTF8PROC_LIBRARY} ${ZLIB_LIBRARY})
set_source_files_properties(base/install.cpp PROPERTIES
  COMPILE_DEFINITIONS GAUNTLET_VERSION="${PROJECT_VERSION}")
include(sandbox/helper.cmake)
