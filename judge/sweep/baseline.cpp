#include "judge/sweep/baseline.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "judge/report/json.h"
#include "judge/sweep/record_json.h"

namespace gauntlet::judge::sweeps {
namespace {

constexpr int kFormat = 1;

// An object with a line for each member.
template <typename Value, typename Format>
std::string format_members(const std::map<std::string, Value>& members, const std::string& indent,
                           const Format& format) {
  std::vector<std::string> lines;
  lines.reserve(members.size());
  for (const auto& [name, value] : members) lines.push_back(name);
  std::ranges::stable_sort(lines, natural_less);
  for (std::string& line : lines) {
    line = fmt::format("{}  {}: {}", indent, json_string(line), format(members.at(line)));
  }
  return lines.empty() ? "{}" : fmt::format("{{\n{}\n{}}}", join(lines, ",\n"), indent);
}

std::string format_suite(const SuiteRecord& suite) {
  return format_members(suite, "    ", [](const GroupRecord& group) { return json_text(group); });
}

// Times of several kinds of machine do not mix. A baseline moves to another kind only when all of
// its cells are run there.
std::string machine_for(const Baseline& old, const SweepResults& results) {
  std::map<std::string, std::size_t> counts;
  for (const CellResult& cell : results.cells) ++counts[cell.machine];
  if (counts.empty() || counts.contains(old.machine) || (!results.complete && !old.cells.empty())) {
    return old.machine;
  }
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

bool is_noise(Duration a, Duration b, double slowdown) {
  return std::max(a, b) <= slowdown_threshold(std::min(a, b), slowdown);
}

void forget_costs(CellRecord& record) {
  record.cpu.reset();
  record.memory.reset();
  record.group_cpu.clear();
}

CellRecord rounded(CellRecord record) {
  const auto round_up = [](Duration& cpu) {
    cpu = std::chrono::ceil<std::chrono::milliseconds>(cpu);
  };
  if (record.cpu) round_up(*record.cpu);
  for (auto& [group, cpu] : record.group_cpu) round_up(cpu);
  return record;
}

CellRecord steadied(const CellRecord& now, const CellRecord& before, bool same_machine,
                    double slowdown) {
  if (now.verdict != before.verdict) return now;
  const bool keeps_score =
      !score_changed(before, now, same_machine) && (before.score || !now.score);
  CellRecord next = keeps_score ? before : now;
  if (now.score && !now.timeouts && !next.timeouts) next.tests = now.tests;
  if (!now.cpu) {
    std::tie(next.cpu, next.memory, next.group_cpu) =
        std::tie(before.cpu, before.memory, before.group_cpu);
    return next;
  }
  next.cpu = before.cpu && is_noise(*before.cpu, *now.cpu, slowdown) ? before.cpu : now.cpu;
  next.group_cpu = now.group_cpu;
  for (auto& [group, cpu] : next.group_cpu) {
    const auto old = before.group_cpu.find(group);
    if (old != before.group_cpu.end() && is_noise(old->second, cpu, slowdown)) cpu = old->second;
  }
  const bool keeps_memory = before.memory && now.memory &&
                            std::max(*before.memory, *now.memory) <=
                                growth_threshold(std::min(*before.memory, *now.memory), slowdown);
  next.memory = keeps_memory ? before.memory : now.memory;
  return next;
}

}  // namespace

std::optional<Baseline> read_baseline(const fs::path& file) {
  if (!fs::exists(file)) return std::nullopt;
  const std::string text = read_text(file);
  const Position at{file.string()};
  const auto not_a_baseline = [&](const std::exception& error) {
    return UserError(at,
                     fmt::format("this is not a sweep's baseline ({}); mend it, or delete it and "
                                 "run with --update-baseline",
                                 printable_line(error.what())));
  };
  try {
    const nlohmann::json top = nlohmann::json::parse(text);
    if (const int format = top.at("format"); format != kFormat) {
      throw UserError(at, fmt::format("baseline format {} is {} than format {}, which this version "
                                      "of Gauntlet reads",
                                      format, format > kFormat ? "newer" : "older", kFormat));
    }
    return Baseline{top.at("machine"), top.at("suites"), top.at("cells")};
  } catch (const nlohmann::json::exception& error) {
    throw not_a_baseline(error);
  } catch (const std::invalid_argument& error) {
    throw not_a_baseline(error);
  }
}

std::string format_baseline(const Baseline& baseline) {
  return fmt::format(
      "{{\n  \"format\": {},\n  \"machine\": {},\n  \"suites\": {},\n  \"cells\": {}\n}}\n",
      kFormat, json_string(baseline.machine), format_members(baseline.suites, "  ", format_suite),
      format_members(baseline.cells, "  ", [](const CellRecord& cell) { return json_text(cell); }));
}

Baseline updated(const Baseline& old, const SweepResults& results) {
  Baseline next = old;
  next.machine = machine_for(old, results);
  if (next.machine != old.machine) {
    for (auto& [name, record] : next.cells) forget_costs(record);
  }
  for (const std::string& name : results.missing) next.cells.erase(name);
  for (const CellResult& cell : results.cells) {
    if (!results.may_record(cell)) continue;
    CellRecord now = rounded(cell.now);
    if (cell.machine != next.machine) forget_costs(now);
    const auto [entry, is_new] = next.cells.emplace(cell.name, now);
    const bool same_machine = cell.machine == next.machine;
    if (!is_new) entry->second = steadied(now, entry->second, same_machine, results.slowdown);
  }
  if (results.complete) {
    std::erase_if(next.suites,
                  [&](const auto& entry) { return !results.suites.contains(entry.first); });
  }
  for (const auto& [name, suite] : results.suites) {
    if (suite.error.empty()) next.suites[name] = suite.now;
  }
  return next;
}

}  // namespace gauntlet::judge::sweeps
