#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/suite/suite_folder.h"
#include "core/suite/supplied.h"
#include "gen/description/description.h"
#include "gen/validation/validation.h"

namespace gauntlet::gen {

class Witnesses;

// A valid input that is not yet in the suite.
struct Draft {
  fs::path file;
  Digest digest;
  bool as_planned = true;  // otherwise no input met its plan
  int redraws = 0;         // that the validators refused
  std::string refusal;     // of the last, if there is no file
};

// Makes one group's inputs, each from its own seed. An input that cannot be made valid is a
// UserError that names it. Any worker's thread may call it.
struct Drafter {
  const Group& group;
  std::optional<Description> description;  // within the group's `require`
  ExternalValidators validators;           // within the group
  const SuiteFolder& folder;
  std::uint64_t seed = 1;
  std::optional<Description>
      source;  // what it generates from: its own `input`, or else `description`
  const Witnesses* witnesses = nullptr;  // if its plans have a `where` to meet

  Draft supplied(Worker& worker, const TestSource& test, const SuppliedFile& file) const;
  RunRequest generator_request(const TestSource& test, const Program& generator, std::size_t number,
                               int draw = 0) const;
  Draft run(Worker& worker, const TestSource& test, const Program& generator,
            std::size_t number) const;
  // Each `variation` is another draw of the same test. The draft has no file if the plan was
  // derived from the description alone and the validators refuse every draw.
  Draft planned(Worker& worker, const Plan& plan, std::size_t number, int variation = 0) const;
  Draft found(Worker& worker, const std::string& name, std::string_view input) const;
};

}  // namespace gauntlet::gen
