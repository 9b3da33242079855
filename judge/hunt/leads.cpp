#include "judge/hunt/leads.h"

#include <algorithm>
#include <functional>

#include "core/base/files.h"
#include "core/cache/cache.h"
#include "gen/infer/infer.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostFirst = 32;  // beyond the leads' files
constexpr std::uintmax_t kLargestFirst = 64 << 10;
constexpr std::uintmax_t kLargestKnown = 64 << 20;
constexpr std::size_t kMostFinds = 16;

fs::path finds_folder(const Problem& problem, Cache& cache) {
  return cache.place("finds", hash_bytes(fs::absolute(problem.origin).lexically_normal().string()));
}

}  // namespace

KnownInputs::KnownInputs(const Arena& arena, const Leads& leads) : space_(arena.space()) {
  const auto add = [&](const fs::path& file, bool may_wait) {
    boost::system::error_code gone;
    const std::uintmax_t size = fs::file_size(file, gone);
    if (gone || size > kLargestKnown) return;
    if (size <= kLargestFirst && first_.size() < kMostFirst + leads.files.size()) {
      read_into(first_, file);
    } else if (may_wait) {
      rest_.emplace_back(size, file);
    }
  };
  // Nothing could tell whether an earlier find keeps the promise that is planted now.
  if (!arena.promise().is_only_planted()) {
    for (const fs::path& file : leads.files) add(file, true);
  }
  for (const Group& group : arena.problem().groups) {
    for (const TestSource& test : group.tests) {
      if (!test.generator) add(test.input, leads.all_supplied);
    }
  }
  std::ranges::sort(rest_, std::greater());
}

void KnownInputs::read_into(std::vector<gen::Input>& inputs, const fs::path& file) const {
  if (!fs::exists(file)) return;  // another hunt has dropped that find
  const std::string text = read_file(file);
  std::optional<gen::Input> input = space_.read(text);
  if (!input) input = space_.read(gen::tidy_sample(text));
  if (input) inputs.push_back(*input);
}

std::vector<gen::Input> KnownInputs::more(std::size_t count) {
  std::vector<gen::Input> inputs;
  for (; count > 0 && has_more(); --count) {
    read_into(inputs, rest_.back().second);
    rest_.pop_back();
  }
  return inputs;
}

std::vector<fs::path> earlier_finds(const Problem& problem, Cache& cache) {
  if (!cache.reuse()) return {};
  std::vector<std::pair<std::time_t, fs::path>> dated;
  for (const fs::path& file : list_files(finds_folder(problem, cache))) {
    boost::system::error_code gone;
    if (file.extension() == ".in") dated.emplace_back(fs::last_write_time(file, gone), file);
  }
  std::ranges::sort(dated, std::greater());
  std::vector<fs::path> files;
  files.reserve(dated.size());
  for (const auto& [time, file] : dated) files.push_back(file);
  return files;
}

void remember_find(const Problem& problem, const std::string& input, Cache& cache) {
  if (!cache.reuse()) return;
  const std::vector<fs::path> earlier = earlier_finds(problem, cache);
  boost::system::error_code gone;
  for (std::size_t i = kMostFinds - 1; i < earlier.size(); ++i) fs::remove(earlier[i], gone);
  write_file(finds_folder(problem, cache) / (hash_bytes(input) + ".in"), input);
  cache.grew({input.size()});
}

}  // namespace gauntlet::judge
