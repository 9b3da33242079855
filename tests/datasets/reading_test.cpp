#include <random>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/config/json.h"
#include "core/dataset/fences.h"
#include "core/dataset/rows.h"
#include "tests/datasets/rows_fixture.h"

namespace gauntlet::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;

json random_value(std::mt19937& random, int depth) {
  const std::vector<std::string> pieces = {"a", "\\", "\"", "\n", "\x01", "é", "😀", "]", "}", ","};
  std::string text;
  while (random() % 4 != 0) text += pieces[random() % pieces.size()];
  const unsigned kind = random() % (depth > 3 ? 3 : 5);
  if (kind == 0) return text;
  if (kind == 1) return static_cast<int>(random() % 2000) - 1000;
  if (kind == 2) return static_cast<double>(random()) / 7e9;
  json value = kind == 3 ? json::array() : json::object();
  while (random() % 3 != 0) {
    (kind == 3 ? value.emplace_back() : value[text += "k"]) = random_value(random, depth + 1);
  }
  return value;
}

json rebuilt(const Json& value) {
  if (value.kind() == Json::Kind::kString) return json::parse(json_quoted(value.text()));
  if (value.kind() == Json::Kind::kNumber) return value.number();
  json whole = value.kind() == Json::Kind::kList ? json::array() : json::object();
  if (value.kind() == Json::Kind::kList) {
    for (const Json& item : value.items()) whole.push_back(rebuilt(item));
    return whole;
  }
  const JsonObject object(value);
  for (const auto& [key, item] : object.members()) whole[key] = rebuilt(item);
  return whole;
}

TEST(ReadingRows, EverySpellingOfAFileGivesTheSameValues) {
  const Workspace workspace;
  std::mt19937 random(1);
  json rows = json::array();
  std::string lines;
  std::string spread = "\xef\xbb\xbf";
  for (int i = 0; i < 200; ++i) {
    rows.push_back({{"value", random_value(random, 0)}});
    lines += rows.back().dump(-1, ' ', i % 2 == 0) + (i % 3 == 0 ? "\r\n\n" : "\n");
    spread += rows.back().dump(2) + "\n";
  }
  workspace.write("lines", lines);
  workspace.write("spread", spread);
  workspace.write("array", rows.dump());
  workspace.write("spread_array", rows.dump(4));
  ASSERT_EQ(workspace.run({"gzip", "-k", "lines"}).status, 0);
  ASSERT_EQ(workspace.run({"zip", "-q", "array.zip", "array"}).status, 0);
  for (const char* file : {"lines", "spread", "array", "spread_array", "lines.gz", "array.zip"}) {
    json read = json::array();
    for (RowReader reader(workspace.path(file)); const auto row = reader.next();) {
      ASSERT_EQ(row->fault, "") << file;
      read.push_back(rebuilt(Json::parse(row->text)));
    }
    EXPECT_EQ(read, rows) << file;
  }
}

TEST(ReadingRows, ARowPastTheLimitCostsOnlyItself) {
  const Workspace workspace;
  RowReader reader(workspace.write("r", "{}\n{\"a\": \"" + std::string(600'000, 'x') + "\"}\n{}"),
                   kibibytes(1));
  std::vector<std::string> seen;
  while (const auto row = reader.next()) {
    seen.push_back(std::to_string(row->line) + row->text + row->fault);
  }
  EXPECT_THAT(seen, ElementsAre("1{}", "2the row is larger than the limit of 1 KiB", "3{}"));
}

TEST(ReadingRows, JsonIsPythons) {
  for (const std::string_view text : {"[NaN, -Infinity]", "\"\\ud800\"", "-0.0e+1"}) {
    EXPECT_EQ(Json::parse(text).source(), text);
  }
  const std::string deep(100'000, '[');
  for (const std::string_view text :
       {"", "[1,]", "{'a': 1}", "01", "1.", "\"a\\\"", "{\"a\" 1}", "1 1", "nul", deep.c_str()}) {
    EXPECT_THROW(Json::parse(text), UserError) << text.substr(0, 20);
  }
}

TEST(ReadingRows, TheProgramIsFoundAmongFences) {
  const auto code = [](std::string_view text) {
    return fenced_code(text, "f").value_or(FencedCode{"none"}).code;
  };
  EXPECT_EQ(code("x = 1"), "none");
  EXPECT_EQ(code("def f():\n  '''\n  ```\n  f()\n  ```\n  '''"), "none");
  EXPECT_EQ(code("So:\r\n```Python\r\nx\r\n```\r\nDone."), "x\n");
  EXPECT_EQ(code("```python\ndef f(): 1\n```\nUse:\n```python\nf()\n```"), "def f(): 1\n");
  EXPECT_EQ(code("```py\nold\n```\n```py\nnew\n```\nIt prints:\n```\n3\n```"), "new\n");
  EXPECT_EQ(code("1. Write\n   ```py\n   if x:\n     y\n   ```"), "if x:\n  y\n");
  EXPECT_EQ(code("A docstring starts with '''.\n```py\nx\n```"), "x\n");
  EXPECT_EQ(code("Sure: ```python\nx```\nDone."), "x\n");
  EXPECT_EQ(code("~~~python\nx\n~~~"), "x\n");
  EXPECT_EQ(code("```\nprint(1)\n```\nOutput:\n```\n1\n```"), "print(1)\n");
  EXPECT_EQ(code("```py\nx  # not ```\ny\n```"), "x  # not ```\ny\n");
  EXPECT_EQ(code("Here:\n```\ncut short"), "cut short\n");
  EXPECT_EQ(code("    return 1\n```\nThat is all."), "    return 1\n");
}

}  // namespace
}  // namespace gauntlet::test
