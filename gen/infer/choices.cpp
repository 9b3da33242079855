#include "gen/infer/choices.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen::infer {
namespace {

constexpr std::string_view kRequire = "require";

void add_once(std::vector<std::string>& words, const std::string& word) {
  if (std::ranges::count(words, word) == 0) words.push_back(word);
}

std::string yaml_of(const Node& node) {
  if (!node.is_list()) return node.quoted ? yaml_quoted(node.as_text()) : in_flow(node.as_text());
  std::vector<std::string> items;
  items.reserve(node.items.size());
  for (const Node& item : node.items) items.push_back(yaml_of(item));
  return "[" + join(items, ", ") + "]";
}

}  // namespace

std::string Subject::label() const {
  return option == "of" ? name : fmt::format("the {} of {}", option, name);
}

const Node* Choices::find(const Subject& subject) const {
  const Node* entry = corrections_.find(subject.name);
  if (entry == nullptr) return nullptr;
  if (entry->is_map()) return entry->find(subject.option);
  return subject.option == "of" ? entry : nullptr;
}

bool Choices::is_given(const Subject& subject) const { return find(subject) != nullptr; }

bool Choices::end_alike(const std::string& one, const std::string& other) const {
  const auto end_of = [&](const std::string& name) {
    const Node* given = find({name});
    const std::string range = given != nullptr ? yaml_of(*given) : "";
    return replace_all(range.substr(std::min(range.size(), range.rfind(".."))), " ", "");
  };
  return !end_of(one).empty() && end_of(one) == end_of(other);
}

std::vector<std::string> Choices::waived() const {
  const Node* given = corrections_.find(kChance);
  return given != nullptr ? given->as_texts() : std::vector<std::string>();
}

bool Choices::keeps(Regularity regularity, bool usually) {
  const bool kept = kept_ != nullptr ? kept_->contains(regularity.claim) : usually;
  if (std::ranges::count(regularities_, regularity.claim, &Regularity::claim) == 0) {
    regularities_.push_back(std::move(regularity));
  }
  return kept;
}

bool Choices::keeps_option(Regularity regularity, bool usually) {
  const Subject subject{regularity.name, regularity.option};
  if (is_given(subject)) return flag(subject, false);
  asked_.push_back(subject);
  return keeps(std::move(regularity), usually);
}

bool Choices::flag(const Subject& subject, bool seen) {
  asked_.push_back(subject);
  const Node* given = find(subject);
  return given != nullptr ? given->as_bool() : seen;
}

std::string Choices::setting(const Subject& subject, const std::function<std::string()>& guess) {
  asked_.push_back(subject);
  const Node* given = find(subject);
  std::string text = given != nullptr ? yaml_of(*given) : guess();
  settings_.push_back({subject, text});
  return text;
}

std::vector<std::string> Choices::requirements() const {
  const Node* given = corrections_.find(kRequire);
  return given != nullptr ? given->as_texts() : std::vector<std::string>();
}

std::vector<Setting> Choices::given() const {
  std::vector<Setting> given;
  for (const Node& entry : corrections_.entries()) {
    if (!entry.is_map()) {
      given.push_back({{entry.key}, yaml_of(entry)});
      continue;
    }
    for (const Node& option : entry.items)
      given.push_back({{entry.key, option.key}, yaml_of(option)});
  }
  return given;
}

void Choices::check_corrections() const {
  for (const Node& entry : corrections_.entries()) {
    if (entry.key == kRequire || entry.key == kChance) continue;
    std::vector<std::string> names;
    std::vector<std::string> options;
    for (const Subject& subject : asked_) {
      add_once(names, subject.name);
      if (subject.name == entry.key) add_once(options, subject.option);
    }
    if (options.empty()) {
      entry.fail_at_key(fmt::format("nothing called '{}' was guessed{}", printable(entry.key),
                                    suggestion(entry.key, names)));
    }
    if (entry.is_map()) {
      entry.allow_keys(options);
    } else if (std::ranges::count(options, "of") == 0) {
      entry.fail(fmt::format("{} has no range of its own; give a map with any of: {}", entry.key,
                             join(options, ", ")));
    }
  }
}

Regularity distinctness(const std::string& name) {
  return {fmt::format("the values of {} are distinct", name), Regularity::Weight::kRule, name,
          "distinct"};
}

Regularity sortedness(const std::string& name, bool is_rule) {
  return {name + " is sorted", is_rule ? Regularity::Weight::kRule : Regularity::Weight::kStyle,
          name, "sorted"};
}

std::string as_corrections(const std::vector<Setting>& settings) {
  std::vector<std::string> names;
  for (const Setting& setting : settings) add_once(names, setting.subject.name);
  std::vector<std::string> entries;
  for (const std::string& name : names) {
    std::vector<std::string> options;
    for (const auto& [subject, text] : settings) {
      if (subject.name == name) add_once(options, subject.option + ": " + text);
    }
    const bool range = options.size() == 1 && options[0].starts_with("of: ");
    entries.push_back(name + ": " +
                      (range ? options[0].substr(4) : "{" + join(options, ", ") + "}"));
  }
  return "{" + join(entries, ", ") + "}";
}

std::string yaml_quoted(const std::string& text) {
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

std::string in_flow(const std::string& expression) {
  const bool plain = expression.find_first_of(",[]{}#:\"'!&") == std::string::npos;
  return plain ? expression : yaml_quoted(expression);
}

}  // namespace gauntlet::gen::infer
