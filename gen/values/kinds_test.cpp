#include "gen/values/kinds.h"

#include <cstdlib>

#include <gtest/gtest.h>

#include "core/base/files.h"
#include "tests/support/workspace.h"

namespace gauntlet::gen {
namespace {

TEST(Kinds, AreInTheSchemaAsTheyDeclareThemselves) {
  const fs::path file = test::source_path("configs/schema/problem.schema.json");
  std::string schema = read_file(file);
  const std::size_t start = schema.find("    \"prime\": {\n");
  const std::size_t size = schema.find("    \"statement\": {\n") - start;
  if (std::getenv("GAUNTLET_UPDATE_SCHEMA") != nullptr)
    write_file(file, schema.replace(start, size, schema_of_kinds()));
  else
    EXPECT_EQ(schema.substr(start, size), schema_of_kinds())
        << "GAUNTLET_UPDATE_SCHEMA=1 has this test rewrite it";
}

}  // namespace

}  // namespace gauntlet::gen
