#include "judge/sweep/plan.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "judge/sweep/drivers.h"
#include "judge/sweep/entrants.h"
#include "judge/sweep/library_access.h"
#include "judge/sweep/size.h"

namespace gauntlet::judge::sweeps {
namespace {

// Names and coordinates are built up together.
struct Place {
  Coordinates coordinates;
  std::string settings;  // " seed=2 time=1s"

  void add(const std::string& prefix, const std::string& key, const std::string& value) {
    coordinates[prefix + key] = value;
    settings += fmt::format(" {}={}", key, value);
  }

  void add_all(const std::string& prefix, const Node& map) {
    for (const Node& entry : map.items) add(prefix, entry.key, entry.text);
  }
};

Coordinates coordinates_of(const std::string& problem, const Entrant& entrant) {
  return {{"problem", problem}, {"submission", entrant.name}, {"language", entrant.language}};
}

const Node* value_for(const ByLanguage& values, const std::string& language) {
  const auto found = values.find(language);
  return found == values.end() ? nullptr : &found->second;
}

// A folder names the verdict under the problem's own tests and limits. Under others, only a right
// program is sure to stay what it is. Sanitizers may stop a wrong program before its fault shows.
std::optional<Expectation> expectation_in(const Variant& variant, const Entrant& entrant,
                                          const Source& source) {
  if (!entrant.expectation) return std::nullopt;
  Expectation expectation = *entrant.expectation;
  if (variant.size || !variant.constants.items.empty() || !variant.limits.items.empty()) {
    if (!expectation.must_pass()) return std::nullopt;
    return Expectation{.label = expectation.label, .verdict = {Verdict::kAC}};
  }
  if (source.sanitize && !expectation.must_pass()) {
    if (!expectation.must_fail()) return std::nullopt;
    using enum Verdict;
    return Expectation{.label = expectation.label, .verdict = {kWA, kTLE, kMLE, kOLE, kRE, kCE}};
  }
  return expectation;
}

// Each timeout costs the whole limit, and how many there are depends on the machine. So a program
// that is meant to be too slow runs to its first failure only, unless its other tests earn points.
bool stops_early(const Problem& problem, const Entrant& entrant) {
  const bool has_points = (problem.scoring.tree && !problem.scoring.percentage) ||
                          std::ranges::any_of(problem.groups, [](const Group& group) {
                            return group.scoring.points.has_value();
                          });
  return !has_points && entrant.expectation && entrant.expectation->requirements.empty() &&
         entrant.expectation->verdict == std::vector{Verdict::kTLE};
}

class Planner {
 public:
  Planner(const SweepFile& sweep, const Overrides& overrides, Host& host)
      : sweep_(sweep),
        folder_(fs::absolute(sweep.path).parent_path()),
        host_(host),
        access_(sweep, host.toolchains) {
    plan_.overrides = overrides;
  }

  SweepPlan plan() && {
    for (const SweptProblem& swept : sweep_.problems) add_problem(swept);
    for (current_ = 0; current_ < fields_.size(); ++current_) add_cells();
    lost_.refuse(sweep_.path);
    check_axes(sweep_.matrix);
    for (const Inclusion& inclusion : sweep_.inclusions) {
      if (!used_.contains(&inclusion.rule)) {
        throw UserError(inclusion.rule.at, "this rule picks no submission");
      }
      check_axes(inclusion.matrix);
    }
    for (const Rule& rule : sweep_.exclusions) {
      if (!used_.contains(&rule))
        note(rule.at.to_string() + ": warning: this rule excludes no cell");
    }
    if (plan_.cells.empty())
      throw UserError(Position{sweep_.path.string()}, "this sweep has no cells");
    std::ranges::stable_sort(plan_.cells, {}, &SweepCell::variant);
    return std::move(plan_);
  }

 private:
  // Who is judged on a problem.
  struct Field {
    std::string label;
    std::vector<Entrant> entrants;
  };

  bool applies(const Rule& rule, const Coordinates& coordinates) {
    if (!rule.matches(coordinates)) return false;
    used_.insert(&rule);
    return true;
  }

  bool is_excluded(const Coordinates& coordinates) {
    return std::ranges::count_if(sweep_.exclusions,
                                 [&](const Rule& rule) { return applies(rule, coordinates); }) > 0;
  }

  // Such a file need not even be a problem.
  bool is_left_out(const SweptProblem& swept) {
    return std::ranges::any_of(sweep_.exclusions, [&](const Rule& rule) {
      return rule.globs.size() == 1 && rule.globs.contains("problem") &&
             applies(rule, {{"problem", swept.label}});
    });
  }

  void add_problem(const SweptProblem& swept) {
    throw_if_interrupted();
    if (is_left_out(swept)) return;
    if (swept.path.empty()) return add_lost_drivers(swept);
    const Problem& problem =
        plan_.problems.emplace_back(load_problem(swept.path, plan_.overrides, host_));
    std::vector<Entrant> entrants = find_entrants(swept, problem, folder_, host_.toolchains);
    if (entrants.empty()) {
      throw UserError(Position{sweep_.path.string()},
                      fmt::format("{0} has no programs to judge; name some in 'submissions', or "
                                  "leave it out with 'exclude: [{{problem: \"{0}\"}}]'",
                                  swept.label));
    }
    access_.withhold(problem, entrants);
    fields_.push_back({swept.label, std::move(entrants)});
  }

  void add_cells() {
    throw_if_interrupted();
    const Problem& problem = plan_.problems[current_];
    for (const Node& constant : problem.constants.items) constants_.insert(constant.key);
    const std::vector<std::string> variables = sizable_variables(problem);
    own_variables_ = {variables.begin(), variables.end()};
    variables_.insert(variables.begin(), variables.end());
    sources_.clear();

    const auto& [label, entrants] = fields_[current_];
    add_matrix(label, sweep_.matrix, entrants, true);
    for (const Inclusion& inclusion : sweep_.inclusions) {
      std::vector<Entrant> picked;
      for (const Entrant& entrant : entrants) {
        if (applies(inclusion.rule, coordinates_of(label, entrant))) picked.push_back(entrant);
      }
      if (!picked.empty()) add_matrix(label, inclusion.matrix, picked, false);
    }
  }

  void add_lost_drivers(const SweptProblem& swept) {
    for (const fs::path& driver : swept.drivers) {
      const Entrant entrant = driver_at(driver, folder_, host_.toolchains);
      if (!is_excluded(coordinates_of(swept.label, entrant))) lost_.add(entrant.name, swept);
    }
  }

  // `name` is the entrant's with its compiler and flags.
  const Source& source_of(const std::string& name, const Entrant& entrant, const Node* compiler,
                          const Node* flags) {
    const auto [known, is_new] = sources_.try_emplace(name);
    Source& source = known->second;
    if (!is_new) return source;
    source = built_with(entrant, compiler, flags, folder_);
    if (flags != nullptr && source.sanitize && !host_.toolchains.has_sanitizers(entrant.language)) {
      flags->fail(fmt::format("the language {} has no sanitizers; give its compiler's own flags",
                              entrant.language));
    }
    access_.give(plan_.problems[current_], entrant, source);
    return source;
  }

  void add_matrix(const std::string& label, const Matrix& matrix,
                  const std::vector<Entrant>& entrants, bool excludable) {
    combinations_ += matrix.combinations() * entrants.size();
    if (combinations_ > kMostCells) {
      throw UserError(Position{sweep_.path.string()},
                      fmt::format("this sweep has more than {} cells, which is the most; split it "
                                  "into several files",
                                  kMostCells));
    }
    const Problem& problem = plan_.problems[current_];
    for (const auto& seed : matrix.seeds) {
      for (Node constants : matrix.constants) {
        std::erase_if(constants.items, [&](const Node& constant) {
          return problem.constants.find(constant.key) == nullptr;
        });
        for (std::optional<Size> size : matrix.sizes) {
          if (size && !own_variables_.contains(size->variable.key)) size.reset();
          for (const Node& limits : matrix.limits) {
            Variant variant{.problem = current_,
                            .seed = seed.value_or(1),
                            .constants = constants,
                            .size = size,
                            .limits = limits,
                            .seed_at = printable(label).size(),
                            .names_seed = seed.has_value()};
            Place place{{{"problem", label}}};
            if (seed) place.add("", "seed", std::to_string(*seed));
            add_variant(std::move(variant), std::move(place), matrix, entrants, excludable);
          }
        }
      }
    }
  }

  void add_variant(Variant variant, Place place, const Matrix& matrix,
                   const std::vector<Entrant>& entrants, bool excludable) {
    const std::string label = place.coordinates.at("problem");
    place.add_all("constants.", variant.constants);
    std::optional<SizePoint> point;
    if (const std::optional<Size>& size = variant.size) {
      if (!size->steering.items.empty()) place.add("", "with", size->steering.to_string());
      Place plot = place;
      plot.add_all("limits.", variant.limits);
      point = {printable(label + plot.settings), size->variable.key, size->value};
      place.add("size.", size->variable.key, std::to_string(size->value));
    }
    variant.suite = printable(label + place.settings);
    place.add_all("limits.", variant.limits);
    variant.name = printable(label + place.settings);
    const auto [known, is_new] = variant_named_.emplace(variant.name, plan_.variants.size());
    if (is_new) plan_.variants.push_back(std::move(variant));

    for (const Entrant& entrant : entrants) {
      for (const ByLanguage& compilers : matrix.compilers) {
        for (const ByLanguage& all_flags : matrix.flags) {
          const Node* compiler = value_for(compilers, entrant.language);
          const Node* flags = value_for(all_flags, entrant.language);
          Place build{place.coordinates};
          build.coordinates.insert({{"submission", entrant.name}, {"language", entrant.language}});
          if (compiler != nullptr) build.add("", "compiler", compiler->text);
          if (flags != nullptr) build.add("", "flags", flags->text);
          const std::string name = printable(
              fmt::format("{} {}{}{}", label, entrant.name, place.settings, build.settings));
          if ((excludable && is_excluded(build.coordinates)) || !names_.insert(name).second)
            continue;
          SweepCell cell{name,
                         known->second,
                         {printable(entrant.name + build.settings),
                          source_of(entrant.name + build.settings, entrant, compiler, flags)},
                         printable(entrant.name),
                         entrant.language};
          if (sweep_.expectations && !sweep_.must_pass && entrant.expectation) {
            cell.expectation =
                expectation_in(plan_.variants[cell.variant], entrant, cell.submission.source);
            cell.folder = entrant.expectation->label;
          } else if (sweep_.must_pass || (sweep_.expectations && entrant.is_driver)) {
            cell.expectation = expectation_of_folder("accepted");
          }
          cell.may_skip = std::ranges::any_of(
              sweep_.may_skip, [&](const Rule& rule) { return rule.matches(build.coordinates); });
          cell.seed_at = printable(label + " " + entrant.name).size();
          // A driver that fails has no score worth the wait for its timeouts.
          cell.stops_early =
              (!sweep_.must_pass && stops_early(plan_.problems[current_], entrant)) ||
              (entrant.is_driver && cell.expectation && cell.expectation->must_pass());
          cell.point = point;
          plan_.cells.push_back(std::move(cell));
        }
      }
    }
  }

  // A name that applies to no problem at all is a slip.
  void check_axes(const Matrix& matrix) const {
    const auto check = [](const Node& node, const std::string& name, std::string_view what,
                          const std::set<std::string>& known) {
      if (known.contains(name)) return;
      node.fail_at_key(
          fmt::format("there is no {} '{}'{}", what, name,
                      known.empty() ? "" : suggestion(name, {known.begin(), known.end()})));
    };
    for (const Node& constants : matrix.constants) {
      for (const Node& constant : constants.items)
        check(constant, constant.key, "constant", constants_);
    }
    for (const std::optional<Size>& size : matrix.sizes) {
      if (size) check(size->variable, size->variable.key, "variable", variables_);
    }
    const std::vector<std::string> names = host_.toolchains.languages();
    const std::set<std::string> languages(names.begin(), names.end());
    for (const std::vector<ByLanguage>* axis : {&matrix.compilers, &matrix.flags}) {
      for (const ByLanguage& values : *axis) {
        for (const auto& [language, value] : values) check(value, language, "language", languages);
      }
    }
  }

  const SweepFile& sweep_;
  const fs::path folder_;
  Host& host_;
  LibraryAccess access_;
  SweepPlan plan_;
  std::vector<Field> fields_;              // one for each problem
  std::size_t current_ = 0;                // the problem whose cells are being added
  std::map<std::string, Source> sources_;  // of that problem
  std::size_t combinations_ = 0;
  std::map<std::string, std::size_t> variant_named_;
  std::set<std::string> names_;
  std::set<const Rule*> used_;
  LostDrivers lost_;
  std::set<std::string> own_variables_;  // of the current problem
  std::set<std::string> variables_;      // of all problems so far
  std::set<std::string> constants_;
};

}  // namespace

Problem SweepPlan::problem_of(const Variant& variant) const {
  Problem problem = problems[variant.problem];
  Overrides own{.time = overrides.time, .memory = overrides.memory, .constants = variant.constants};
  const Node* time = variant.limits.find("time");
  const Node* memory = variant.limits.find("memory");
  if (time != nullptr && !own.time) own.time = time->as_duration();
  if (memory != nullptr && !own.memory) own.memory = memory->as_bytes();
  apply_overrides(own, problem);
  if (const Node* output = variant.limits.find("output"))
    problem.limits.output = output->as_bytes();
  if (variant.size) apply_size(*variant.size, problem);
  problem.name = variant.name;
  return problem;
}

SweepPlan plan_sweep(const SweepFile& sweep, const Overrides& overrides, Host& host) {
  return Planner(sweep, overrides, host).plan();
}

}  // namespace gauntlet::judge::sweeps
