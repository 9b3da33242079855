#include "core/suite/manifest.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

using Json = nlohmann::json;

constexpr int kFormat = 1;

FileRecord read_record(const Json& json) {
  return {json.at("key"), json.at("sha256"), json.value("ours", true)};
}

Json to_json(const FileRecord& record) {
  Json json = {{"key", record.key}, {"sha256", record.digest}};
  if (!record.ours) json["ours"] = false;
  return json;
}

void check_inside(const std::string& name, const fs::path& file) {
  for (const std::string& part : split(name, '/')) {
    if (part.empty() || part == "..") {
      throw UserError(Position{file.string()}, fmt::format("'{}' lies outside the suite", name));
    }
  }
}

}  // namespace

OwnedFiles Manifest::owned() const {
  OwnedFiles files = outgoing;
  for (const TestRecord& test : tests) {
    if (test.input.ours) files[test.name + ".in"].insert(test.input.digest);
    if (test.answer.ours && !test.answer.digest.empty()) {
      files[test.name + ".ans"].insert(test.answer.digest);
    }
  }
  return files;
}

Manifest read_manifest(const fs::path& file) {
  const Position at{file.string()};
  Manifest manifest;
  try {
    const Json json = Json::parse(read_file(file));
    if (const int format = json.at("format"); format != kFormat) {
      throw UserError(at, fmt::format("this suite has format {}, which needs a newer Gauntlet; "
                                      "this one reads format {}",
                                      format, kFormat));
    }
    manifest.seed = json.at("seed");
    for (const Json& test : json.at("tests")) {
      manifest.tests.push_back({test.at("name"), read_record(test.at("input"))});
      if (test.contains("answer")) manifest.tests.back().answer = read_record(test.at("answer"));
      check_inside(manifest.tests.back().name, file);
    }
    manifest.outgoing = json.value("outgoing", OwnedFiles());
    manifest.gaps = json.value("gaps", Gaps());
  } catch (const Json::exception&) {
    throw UserError(
        at, "this is damaged or not a suite's manifest; move it away, or use another folder");
  }
  for (const auto& [name, digests] : manifest.outgoing) check_inside(name, file);
  return manifest;
}

void write_manifest(const Manifest& manifest, const fs::path& file) {
  std::string text =
      fmt::format(R"({{"format": {}, "seed": {}, "tests": [)", kFormat, manifest.seed);
  for (const TestRecord& test : manifest.tests) {
    std::string name;
    try {
      name = Json(test.name).dump();
    } catch (const Json::type_error&) {
      throw UserError(fmt::format("the name of test {} is not UTF-8; rename its file", test.name));
    }
    text +=
        fmt::format("{}\n {{\"name\": {}, \"input\": {}", &test == manifest.tests.data() ? "" : ",",
                    name, to_json(test.input).dump());
    if (!test.answer.digest.empty()) text += ", \"answer\": " + to_json(test.answer).dump();
    text += "}";
  }
  text += "\n]";
  if (!manifest.outgoing.empty()) text += ", \"outgoing\": " + Json(manifest.outgoing).dump();
  if (!manifest.gaps.empty()) text += ", \"gaps\": " + Json(manifest.gaps).dump();
  write_file(file, text + "}\n");
}

}  // namespace gauntlet
