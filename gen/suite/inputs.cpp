// A supplied or generator's test is made again when its own key changes. A group's described tests
// share one key, because searching and dropping duplicates decide which of them exist.
#include "gen/suite/inputs.h"

#include <deque>
#include <functional>
#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "core/run/run_key.h"
#include "gen/compose/compose.h"
#include "gen/sample/steering.h"
#include "gen/search/search.h"
#include "gen/search/witnesses.h"
#include "gen/suite/earlier.h"
#include "gen/suite/shortfall.h"
#include "solve/answers/make_reference.h"

namespace gauntlet::gen {
namespace {

struct Slot {
  TestRecord record;
  std::function<Draft(Worker&, int variation)> make;  // empty if the file is up to date
  const Group* planned_in = nullptr;                  // where it is not to repeat another test
  bool has_plan = false;
  Draft draft;
};

class InputWriter {
 public:
  InputWriter(const Problem& problem, SuiteFolder& folder, Host& host)
      : problem_(problem),
        seed_(folder.seed()),
        folder_(folder),
        host_(host),
        description_(problem.input ? std::optional(Description(*problem.input, problem.constants))
                                   : std::nullopt),
        validators_(problem.checks_supplied ? ExternalValidators(problem, host)
                                            : ExternalValidators()) {
    const std::vector<TestRecord>& tests = folder.manifest().tests;
    std::vector<char> intact(tests.size());
    host.workers.for_each(host.cache.reuse() ? tests.size() : 0, [&](std::size_t i, Worker&) {
      intact[i] = folder.digest_of(tests[i].name + ".in") == tests[i].input.digest ? 1 : 0;
    });
    for (std::size_t i = 0; i < tests.size(); ++i)
      old_[tests[i].name] = {&tests[i], intact[i] != 0};
  }

  std::size_t run() {
    // Every group's mistakes are reported before a long search starts.
    for (const Group& group : problem_.groups) {
      Drafter& drafter = drafters_.emplace_back(
          Drafter{group, std::nullopt, validators_.within(problem_, group, host_), folder_, seed_});
      if (description_) drafter.source = drafter.description = description_->within(group.recipe);
      if (const Node* own = group.recipe.find("input"))
        drafter.source.emplace(*own, problem_.constants, true);
    }
    for (Drafter& drafter : drafters_) add_group(drafter);

    Progress progress("generating", slots_.size());
    host_.workers.for_each(slots_.size(), [&](std::size_t i, Worker& worker) {
      if (slots_[i].make) slots_[i].draft = slots_[i].make(worker, 0);
      progress.advance();
    });
    note_shortfalls();
    settle_duplicates();
    return commit();
  }

 private:
  struct Old {
    const TestRecord* record;
    bool intact;
  };

  void add_group(Drafter& drafter) {
    const Group& group = drafter.group;
    const Node* require = group.recipe.find("require");
    const Digest rules =
        hash_fields({std::string(version()), problem_.input ? problem_.input->to_string() : "",
                     problem_.constants.to_string(), group.name,
                     require != nullptr ? require->to_string() : ""});
    for (std::size_t i = 0; i < group.tests.size(); ++i)
      add_source(drafter, rules, group.tests[i], i + 1);
    if (!group.described || !drafter.source) return;

    if (group.cost_goal() != nullptr) {
      for (TestSource& kept : keep_costliest(problem_, group, *drafter.source, seed_, host_)) {
        add_source(drafter, rules, kept_.emplace_back(std::move(kept)), 0);
      }
      return;
    }
    const bool searches =
        group.recipe.find("maximize") != nullptr || group.recipe.find("explore") != nullptr;
    const bool by_default = has_default_suite(group);
    if (by_default && keep_earlier(drafter)) return;
    const bool asks =
        by_default ? looks_at_answers(problem_, group) : searches && problem_.solution;
    const Digest key = hash_fields(
        {rules, drafter.validators.key(), group.recipe.to_string(), std::to_string(seed_),
         asks ? solve::make_reference(problem_, host_)->identity() : ""});
    if (reuse_all(key)) return;
    made_.emplace_back(&group, key);
    if (!searches && !drafter.validators.guarantee().empty())
      find_witnesses(drafter, *drafter.source);
    if (searches) {
      for (Find& find : search_group(problem_, group, *drafter.source, seed_, host_)) {
        add_find(drafter, key, std::move(find));
      }
    } else if (by_default) {
      add_default_suite(drafter, *drafter.source, key);
    } else {
      std::size_t number = 0;
      for (const Plan& plan : drafter.source->plan(group.recipe)) {
        add_plan(drafter, key, plan, ++number);
      }
    }
  }

  void find_witnesses(Drafter& drafter, const Description& source) {
    const Group& group = drafter.group;
    const Oracle& oracle =
        oracles_.emplace_back(problem_, Oracle::Asks::kValidatorsAndReference, host_, &group);
    drafter.witnesses = &witnesses_.emplace_back(InputSpace(source), oracle, problem_.solution_time,
                                                 derive_seed(seed_, group.name, 1), host_.workers);
  }

  void add_default_suite(const Drafter& drafter, const Description& description,
                         const Digest& key) {
    DefaultSuite suite = compose_default_suite(
        problem_, drafter.group, description, seed_, host_,
        drafter.witnesses != nullptr ? drafter.witnesses->found() : std::vector<Input>());
    for (const std::string& gap : suite.gaps) add_gap(drafter.group, key, gap);
    std::size_t number = 0;
    for (auto& test : suite.tests) {
      if (const Plan* plan = std::get_if<Plan>(&test)) {
        add_plan(drafter, key, *plan, ++number);
      } else {
        add_find(drafter, key, std::get<Find>(std::move(test)));
        slots_.back().planned_in = &drafter.group;
      }
    }
  }

  bool keep_earlier(const Drafter& drafter) {
    const std::vector<TestRecord> records = earlier_default_suite(problem_, drafter, host_);
    if (records.empty()) return false;
    for (const TestRecord& record : records) slots_.push_back({record});
    note(fmt::format(
        "kept the default suite that Gauntlet 0.2.0 wrote; delete {} for a stronger one",
        (folder_.path() / drafter.group.name).string()));
    return true;
  }

  // Says so if a condition on all pairs holds the tests below a size that the description allows.
  void note_packing(const Drafter& drafter, const Digest& key, const Plan& plan) {
    const Steering& allowed = drafter.source.value().steering();
    const Steering& used = plan.steering->fallback ? *plan.steering->fallback : *plan.steering;
    for (const VarId id : allowed.grammar->guided) {
      const Variable& variable = (*allowed.grammar)[id];
      if (variable.loops.size() != 1 || !variable.guides[0].pairwise ||
          (*allowed.grammar)[variable.loops[0]].usual)
        continue;
      const Int most = used.box.of[variable.loops[0]].high;
      if (most == allowed.box.of[variable.loops[0]].high) continue;
      add_gap(drafter.group, key,
              fmt::format("its tests have at most {} rows, as drawing met '{}' for few more; a "
                          "group's own 'input' can plant larger ones",
                          static_cast<std::int64_t>(most),
                          printable_line(variable.guides[0].gain.text, 60)));
    }
  }

  void add_plan(const Drafter& drafter, const Digest& key, const Plan& plan, std::size_t number) {
    if (number == 1 && drafter.group.recipe.find("with") == nullptr)
      note_packing(drafter, key, plan);
    add(drafter.group.test_name(plan.name), key,
        [&drafter, plan, number](Worker& worker, int variation) {
          return drafter.planned(worker, plan, number, variation);
        });
    slots_.back().planned_in = &drafter.group;
    slots_.back().has_plan = true;
  }

  void add_find(const Drafter& drafter, const Digest& key, Find find) {
    const std::string name = drafter.group.test_name(find.name);
    add(name, key, [&drafter, find = std::move(find)](Worker& worker, int) {
      return drafter.found(worker, find.name, find.input);
    });
  }

  void add_gap(const Group& group, const Digest& key, const std::string& gap) {
    note(gaps_[key].emplace_back(fmt::format("group '{}': {}", group.name, gap)));
  }

  void note_shortfalls() {
    for (const auto& [group, key] : made_) {
      Shortfall shortfall;
      for (const Slot& slot : slots_) {
        if (!slot.has_plan || slot.planned_in != group) continue;
        shortfall.add(slot.record.name.substr(group->test_name("").size()), slot.draft);
      }
      for (const std::string& gap : shortfall.gaps()) add_gap(*group, key, gap);
    }
  }

  void add_source(const Drafter& drafter, const Digest& rules, const TestSource& test,
                  std::size_t number) {
    const std::string name = drafter.group.test_name(test.name);
    const Digest checks = hash_fields({rules, drafter.validators.key(test.settings)});
    if (test.generator) {
      const Program& program = generator(test.generator->source);
      const Digest frame =
          (test.header + test.footer).empty() ? "" : hash_fields({test.header, test.footer});
      add(name,
          hash_fields({checks, key_of(drafter.generator_request(test, program, number)) + frame}),
          [&drafter, &test, &program, number](Worker& worker, int) {
            return drafter.run(worker, test, program, number);
          });
    } else {
      const SuppliedFile file = SuppliedFile::input_of(test);
      add(name, hash_fields({checks, file.key()}), [&drafter, &test, file](Worker& worker, int) {
        return drafter.supplied(worker, test, file);
      });
    }
    const auto old = old_.find(name);
    if (old != old_.end() && old->second.intact &&
        old->second.record->input.key == slots_.back().record.input.key) {
      slots_.back() = {*old->second.record};
    }
  }

  const Program& generator(const Source& source) {
    for (const auto& [known, program] : generators_) {
      if (known == source) return program;
    }
    return generators_
        .emplace_back(source,
                      host_.toolchains.build_trusted(source, "generator", host_.workers.first()))
        .second;
  }

  void add(const std::string& name, const Digest& key, std::function<Draft(Worker&, int)> make) {
    slots_.push_back({{name, {key}}, std::move(make)});
  }

  bool reuse_all(const Digest& key) {
    std::vector<Slot> found;
    for (const TestRecord& record : folder_.manifest().tests) {
      if (record.input.key != key) continue;
      if (!old_.at(record.name).intact) return false;
      found.push_back({record});
    }
    slots_.insert(slots_.end(), found.begin(), found.end());
    if (found.empty()) return false;
    const auto& known = folder_.manifest().gaps;
    if (const auto gaps = known.find(key); gaps != known.end()) gaps_.insert(*gaps);
    return true;
  }

  // A derived test that repeats an earlier one of its group is dropped. One of an explicit `count`
  // is drawn again a few times, and then stays. Only earlier tests matter, so -j does not.
  void settle_duplicates() {
    constexpr int kMostVariations = 16;
    constexpr std::uintmax_t kMostRedrawnSize = 1 << 16;
    std::set<std::pair<const Group*, Digest>> seen;
    for (Slot& slot : slots_) {
      if (slot.planned_in == nullptr || slot.draft.file.empty()) continue;
      const bool counted = slot.planned_in->recipe.find("count") != nullptr;
      for (int variation = 1; !seen.emplace(slot.planned_in, slot.draft.digest).second;
           ++variation) {
        if (!counted) slot.draft = {};
        if (!counted || variation > kMostVariations ||
            fs::file_size(slot.draft.file) > kMostRedrawnSize)
          break;
        slot.draft = slot.make(host_.workers.first(), variation);
      }
    }
    const auto is_dropped = [](const Slot& slot) { return slot.make && slot.draft.file.empty(); };
    std::ranges::copy_if(slots_, std::back_inserter(dropped_), is_dropped);
    std::erase_if(slots_, is_dropped);
  }

  std::string why_none(const Group& group) const {
    for (const Slot& slot : dropped_) {
      if (slot.planned_in == &group && !slot.draft.refusal.empty())
        return ": " + slot.draft.refusal;
    }
    return "";
  }

  std::size_t commit() {
    Manifest next{.seed = seed_, .gaps = gaps_};
    std::map<std::string, fs::path> drafts;
    std::set<std::string> names;
    std::size_t changed = 0;
    for (Slot& slot : slots_) {
      TestRecord& record = slot.record;
      if (!names.insert(record.name).second) {
        throw UserError(
            Position{problem_.origin.string()},
            fmt::format("two tests are called {}; rename a file or split the group", record.name));
      }
      if (slot.make) {
        record.input.digest = slot.draft.digest;
        drafts[record.name + ".in"] = slot.draft.file;
        const auto old = old_.find(record.name);
        const bool same =
            old != old_.end() && old->second.record->input.digest == record.input.digest;
        if (same) record.answer = old->second.record->answer;
        if (!same || !old->second.intact) ++changed;
      }
      next.tests.push_back(record);
    }
    for (const Group& group : problem_.groups) {
      const auto first = names.lower_bound(group.test_name(""));
      const bool empty = first == names.end() || !first->starts_with(group.test_name(""));
      const Node* count = group.recipe.find("count");
      if (empty && group.described && (count == nullptr || count->as_count() > 0)) {
        throw UserError(group.at, fmt::format("group '{}' has no test that the validators accept{}",
                                              group.name, why_none(group)));
      }
    }
    if (next.tests.empty())
      throw UserError(Position{problem_.origin.string()}, "there are no tests");
    folder_.commit(std::move(next), drafts);
    return changed;
  }

  const Problem& problem_;
  const std::uint64_t seed_;
  SuiteFolder& folder_;
  Host& host_;
  const std::optional<Description> description_;
  const ExternalValidators validators_;
  std::map<std::string, Old> old_;
  std::deque<std::pair<Source, Program>> generators_;
  std::deque<TestSource> kept_;
  std::deque<Oracle> oracles_;
  std::deque<Witnesses> witnesses_;
  std::deque<Drafter> drafters_;
  std::vector<Slot> slots_;
  std::vector<Slot> dropped_;
  std::vector<std::pair<const Group*, Digest>> made_;  // the described groups that are made anew
  Gaps gaps_;
};

}  // namespace

std::size_t write_inputs(const Problem& problem, SuiteFolder& folder, Host& host) {
  return InputWriter(problem, folder, host).run();
}

}  // namespace gauntlet::gen
