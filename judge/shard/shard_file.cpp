#include "judge/shard/shard_file.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/base/text.h"
#include "core/config/node.h"

namespace gauntlet::judge {
namespace {

using nlohmann::json;

constexpr const char* kMember = "shard";

ShardFile read_shard(const fs::path& path) {
  ShardFile file{.path = path, .contents = read_json(path)};
  const Position at{path.string()};
  const auto member = file.contents.extras.extract(kMember);
  if (member.empty()) {
    throw UserError(at, "these are not the results of a shard; write those with --shard I/N");
  }
  try {
    const json stamp = json::parse(member.mapped());
    const Shard shard{stamp.at("index"), stamp.at("count")};
    file.stamp = {parse_shard(Node::scalar(shard.to_string(), at)), stamp.at("total"),
                  stamp.at("title"), stamp.at("fingerprint")};
  } catch (const json::exception&) {
    refuse_incomplete(file);
  }
  return file;
}

void check_same_run(const ShardFile& first, const ShardFile& other) {
  if (other.stamp.shard.count != first.stamp.shard.count) {
    refuse_mismatch(first, other,
                    fmt::format("the number of shards ({} and {})", first.stamp.shard.count,
                                other.stamp.shard.count));
  }
  std::vector<std::string> differences;
  for (const auto& [what, digest] : first.stamp.fingerprint) {
    const auto theirs = other.stamp.fingerprint.find(what);
    if (theirs == other.stamp.fingerprint.end()) refuse_mismatch(first, other, "their command");
    if (theirs->second != digest) differences.push_back(what);
  }
  if (!differences.empty()) refuse_mismatch(first, other, "their " + join(differences, " and "));
  if (other.stamp.total != first.stamp.total) refuse_mismatch(first, other, "size");
}

void check_each_once(const std::vector<ShardFile>& files) {
  const std::size_t count = files.front().stamp.shard.count;
  std::vector<const ShardFile*> holders(count);
  for (const ShardFile& file : files) {
    const ShardFile*& holder = holders[file.stamp.shard.index - 1];
    if (holder != nullptr) {
      throw UserError(fmt::format("shard {} is repeated: in {} and in {}",
                                  file.stamp.shard.to_string(), holder->path.string(),
                                  file.path.string()));
    }
    holder = &file;
  }
  std::vector<std::string> missing;
  for (std::size_t index = 1; index <= count; ++index) {
    if (holders[index - 1] == nullptr) missing.push_back(Shard{index, count}.to_string());
  }
  if (!missing.empty()) {
    throw UserError(fmt::format("{} missing: {}", missing.size() == 1 ? "a shard is" : "shards are",
                                printable_line(join(missing, ", "))));
  }
}

}  // namespace

void add_stamp(const ShardStamp& stamp, JsonExtras& extras) {
  json object = {{"index", stamp.shard.index},
                 {"count", stamp.shard.count},
                 {"total", stamp.total},
                 {"title", stamp.title},
                 {"fingerprint", stamp.fingerprint}};
  object["fingerprint"]["version of Gauntlet"] = version();
  extras[kMember] = object.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::vector<ShardFile> read_shards(const std::vector<fs::path>& paths) {
  std::vector<ShardFile> files;
  for (const fs::path& path : paths) {
    if (!fs::is_directory(path)) {
      files.push_back(read_shard(path));
      continue;
    }
    for (const fs::path& file : list_files(path)) {
      if (extension_of(file) == ".json") files.push_back(read_shard(file));
    }
  }
  if (files.empty()) throw UserError("there are no JSON files to merge");
  for (const ShardFile& file : files) check_same_run(files.front(), file);
  check_each_once(files);
  std::ranges::sort(files, {}, [](const ShardFile& file) { return file.stamp.shard.index; });
  return files;
}

void refuse_mismatch(const ShardFile& a, const ShardFile& b, std::string_view what) {
  throw UserError(fmt::format("{} and {} are not shards of the same run: they differ in {}",
                              a.path.string(), b.path.string(), what));
}

void refuse_incomplete(const ShardFile& file) {
  throw UserError(Position{file.path.string()},
                  "this shard's results are incomplete or were edited; run the shard again");
}

}  // namespace gauntlet::judge
