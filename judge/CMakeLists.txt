gauntlet_library(judge)
target_link_libraries(gauntlet_judge
  PUBLIC gauntlet_gen
  PRIVATE pugixml LibArchive::LibArchive ${CSV_LIBRARY})
gauntlet_program(judge)

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
file(GLOB assets CONFIGURE_DEPENDS report/assets/*)
gauntlet_embed(gauntlet_judge judge/report/assets.h ${assets})
file(GLOB export_assets CONFIGURE_DEPENDS export/assets/*.py export/assets/*.sh)
gauntlet_embed(gauntlet_judge judge/export/assets.h ${export_assets})
