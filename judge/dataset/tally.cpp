#include "judge/dataset/tally.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/config/json.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostListed = 10;
constexpr std::size_t kMostModules = 100;

std::string id_shown(const std::string& id) {
  const Json value = Json::parse(id);
  return printable_line(value.kind() == Json::Kind::kString ? value.text() : id, 60);
}

std::string first_few(std::vector<std::string> items, std::string_view separator) {
  if (items.size() > kMostListed) {
    items[kMostListed] = fmt::format("and {} more", items.size() - kMostListed);
    items.resize(kMostListed + 1);
  }
  return join(items, separator);
}

}  // namespace

double pass_at(std::size_t k, std::size_t n, std::size_t c) {
  if (n - c < k) return 1;
  // C(n - c, k) / C(n, k), as a product that cannot overflow.
  double none = 1;
  for (std::size_t i = 0; i < k; ++i) {
    none *= static_cast<double>(n - c - i) / static_cast<double>(n - i);
  }
  return 1 - none;
}

void RowTally::add(const RowResult& result) {
  ++programs_;
  ++verdicts_[result.verdict];
  const bool judged = result.verdict != Verdict::kJE;
  if (!judged) {
    status_ =
        std::max(status_, result.machine_fault ? ExitStatus::kFailure : ExitStatus::kBadInput);
  } else if (result.verdict != Verdict::kAC) {
    status_ = std::max(status_, ExitStatus::kFinding);
  }
  constexpr std::string_view kMissing = "No module named '";
  if (const std::size_t at = result.message.find(kMissing);
      at != std::string::npos && result.verdict == Verdict::kRE) {
    std::string name = result.message.substr(at + kMissing.size());
    name.resize(std::min(name.find('\''), name.size()));
    if (missing_modules_.size() < kMostModules || missing_modules_.contains(name)) {
      ++missing_modules_[name];
    }
  }
  if (!result.problem) return;
  Record& problem = problems_[*result.problem];
  if (problem.id.empty()) problem.id = result.id;
  if (!result.reference.empty()) problem.reference = result.reference;
  problem.judged += judged ? 1 : 0;
  problem.right += result.verdict == Verdict::kAC ? 1 : 0;
}

std::size_t RowTally::judged_problems() const {
  return std::ranges::count_if(problems_,
                               [](const auto& entry) { return entry.second.judged > 0; });
}

std::size_t RowTally::fewest_programs() const {
  std::size_t fewest = 0;
  for (const auto& [index, problem] : problems_) {
    if (problem.judged > 0 && (fewest == 0 || problem.judged < fewest)) fewest = problem.judged;
  }
  return fewest;
}

std::vector<std::pair<std::size_t, std::optional<double>>> RowTally::pass_rates() const {
  std::vector<std::pair<std::size_t, std::optional<double>>> rates;
  const std::size_t fewest = fewest_programs();
  for (const std::size_t k : ks_.empty() ? std::vector<std::size_t>{1, 5, 10, 100} : ks_) {
    if (k > fewest) {
      if (!ks_.empty()) rates.emplace_back(k, std::nullopt);
      continue;
    }
    double sum = 0;
    for (const auto& [index, problem] : problems_) {
      if (problem.judged > 0) sum += pass_at(k, problem.judged, problem.right);
    }
    rates.emplace_back(k, sum / static_cast<double>(judged_problems()));
  }
  return rates;
}

std::vector<std::string> RowTally::unsolved() const {
  std::vector<std::string> ids;
  for (const auto& [index, problem] : problems_) {
    if (problem.judged > 0 && problem.right == 0) ids.push_back(problem.id);
  }
  return ids;
}

std::string RowTally::text(std::size_t problems) const {
  std::vector<std::string> counts;
  counts.reserve(verdicts_.size());
  for (const auto& [verdict, count] : verdicts_) {
    counts.push_back(fmt::format("{} {}", count, to_string(verdict)));
  }
  const std::size_t judged = judged_problems();
  std::string text =
      fmt::format("{} on {}{}{}{}\n", counted(programs_, "program"),
                  judged < problems ? fmt::format("{} of ", judged) : "",
                  counted(problems, "problem"), counts.empty() ? "" : ": ", join(counts, ", "));
  for (const auto& [k, rate] : pass_rates()) {
    text += rate ? fmt::format("pass@{} {:.4f}\n", k, *rate)
                 : fmt::format("pass@{} cannot be estimated, as a problem has only {}\n", k,
                               counted(fewest_programs(), "program"));
  }
  if (const auto faulty = verdicts_.find(Verdict::kJE); faulty != verdicts_.end()) {
    text += fmt::format("{} could not be judged (JE), and pass@k leaves them out\n",
                        counted(faulty->second, "program"));
  }
  if (std::vector<std::string> ids = unsolved(); !ids.empty()) {
    std::ranges::transform(ids, ids.begin(), id_shown);
    text += fmt::format("No program solved {}: {}\n", counted(ids.size(), "problem"),
                        first_few(ids, ", "));
  }
  std::vector<std::string> references;
  for (const auto& [index, problem] : problems_) {
    if (problem.reference.empty()) continue;
    references.push_back(id_shown(problem.id) + ": " + printable_line(problem.reference));
  }
  if (!references.empty()) {
    text += fmt::format("The reference fails on {}:\n  {}\n", counted(references.size(), "problem"),
                        first_few(references, "\n  "));
  }
  std::vector<std::string> modules;
  modules.reserve(missing_modules_.size());
  for (const auto& [name, count] : missing_modules_) {
    modules.push_back(fmt::format("{} ({})", printable_line(name, 40), counted(count, "program")));
  }
  if (!modules.empty()) {
    text += "RE for a module that this machine lacks: " + first_few(modules, ", ") + "\n";
  }
  return text;
}

std::string RowTally::json(std::size_t problems) const {
  std::vector<std::string> verdicts;
  std::vector<std::string> rates;
  std::vector<std::string> references;
  verdicts.reserve(verdicts_.size());
  for (const auto& [verdict, count] : verdicts_) {
    verdicts.push_back(fmt::format("\"{}\": {}", to_string(verdict), count));
  }
  for (const auto& [k, rate] : pass_rates()) {
    rates.push_back(fmt::format("\"{}\": {}", k, rate ? fmt::format("{}", *rate) : "null"));
  }
  for (const auto& [index, problem] : problems_) {
    if (problem.reference.empty()) continue;
    references.push_back(
        fmt::format(R"({{"id": {}, "message": {}}})", problem.id, json_quoted(problem.reference)));
  }
  return fmt::format(
      "{{\"format\": 1, \"programs\": {}, \"problems\": {}, \"judged_problems\": {},\n"
      " \"verdicts\": {{{}}},\n \"pass_at\": {{{}}},\n \"unsolved\": [{}],\n"
      " \"reference_fails\": [{}]}}\n",
      programs_, problems, judged_problems(), join(verdicts, ", "), join(rates, ", "),
      join(unsolved(), ", "), join(references, ", "));
}

}  // namespace gauntlet::judge
