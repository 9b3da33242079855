#include "tests/datasets/rows_fixture.h"

#include <nlohmann/json.hpp>

#include "core/base/text.h"

namespace gauntlet::test {

using nlohmann::json;

std::vector<json> rows_of(const std::string& text) {
  std::vector<json> rows;
  for (const std::string& line : split_lines(text)) rows.push_back(json::parse(line));
  return rows;
}

std::string verdicts_of(const std::vector<json>& results) {
  std::string text;
  for (const json& result : results) text += result.at("verdict").get<std::string>() + " ";
  return std::string(trim(text));
}

void RowsFixture::write_rows(const std::string& file, const std::vector<json>& rows) const {
  std::string text;
  for (const json& row : rows) text += row.dump() + "\n";
  write(file, text);
}

std::vector<json> RowsFixture::grade(const std::vector<std::string>& options) {
  std::vector<std::string> command = {"judge", "p.jsonl", "s.jsonl", "--jsonl", "-", "-j1"};
  command.insert(command.end(), options.begin(), options.end());
  last = run(command);
  return results = rows_of(last.out);
}

std::string RowsFixture::verdicts_on(json problem, const std::vector<std::string>& programs,
                                     const std::string& key) {
  problem["id"] = "p";
  write_rows("p.jsonl", {problem});
  std::vector<json> rows;
  rows.reserve(programs.size());
  for (const std::string& code : programs) rows.push_back({{"id", "p"}, {key, code}});
  write_rows("s.jsonl", rows);
  return verdicts_of(grade());
}

}  // namespace gauntlet::test
