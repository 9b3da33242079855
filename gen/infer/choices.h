#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/config/node.h"
#include "gen/infer/regularity.h"

namespace gauntlet::gen::infer {

// The entry of the corrections that lists traits and comparisons which are no rules.
inline constexpr std::string_view kChance = "chance";

// One thing about a named value that a user can correct.
struct Subject {
  std::string name;
  std::string option = "of";

  std::string label() const;  // "n", "the length of s"
};

struct Setting {
  Subject subject;
  std::string text;  // as YAML
};

// Decides what one description makes of each guess, and lists the guesses. Whoever writes the
// description asks about every regularity, whatever the earlier answers were, so that the list is
// the same for all descriptions of the same samples.
class Choices {
 public:
  // Without `kept`, those regularities are kept that a problem file should start with.
  Choices(const Node& corrections, const Claims* kept) : corrections_(corrections), kept_(kept) {}

  bool keeps(Regularity regularity, bool usually = false);
  // For one that is an option of the value, such as `sorted`, which the user may have settled.
  bool keeps_option(Regularity regularity, bool usually = false);

  bool is_given(const Subject& subject) const;
  // Whether the user has given both values ranges with the same end.
  bool end_alike(const std::string& one, const std::string& other) const;
  // The claims that the user has called chance.
  std::vector<std::string> waived() const;
  // The user's text, or else the guess.
  std::string setting(const Subject& subject, const std::function<std::string()>& guess);
  // An option that nothing guesses against the samples, and that only a user turns on.
  bool flag(const Subject& subject, bool seen);
  // The user's conditions.
  std::vector<std::string> requirements() const;

  // All that the user has said.
  std::vector<Setting> given() const;
  // A correction that was never asked for is a UserError.
  void check_corrections() const;

  const std::vector<Regularity>& regularities() const { return regularities_; }
  const std::vector<Setting>& settings() const { return settings_; }

 private:
  const Node* find(const Subject& subject) const;

  const Node& corrections_;
  const Claims* kept_;
  std::vector<Subject> asked_;
  std::vector<Regularity> regularities_;
  std::vector<Setting> settings_;
};

Regularity distinctness(const std::string& name);
Regularity sortedness(const std::string& name, bool is_rule);

// "{n: 1..100, s: {length: 1..9, of: "ab"}}"
std::string as_corrections(const std::vector<Setting>& settings);

// Text in quotes, and an expression as it has to stand inside { }.
std::string yaml_quoted(const std::string& text);
std::string in_flow(const std::string& expression);

}  // namespace gauntlet::gen::infer
