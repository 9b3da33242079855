#include "judge/intake/unique_names.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::judge {

void settle_names(std::vector<HandIn>& hand_ins, std::vector<fs::path> origins) {
  std::map<std::string, std::vector<std::size_t>> bearers;
  for (std::size_t i = 0; i < origins.size(); ++i) bearers[hand_ins[i].name].push_back(i);
  for (const auto& [name, indices] : bearers) {
    const auto count_distinct = [&, &indices = indices](const auto& text_of) {
      std::set<std::string> texts;
      for (const std::size_t i : indices) texts.insert(text_of(i));
      return texts.size();
    };
    const std::size_t distinct = count_distinct([&](std::size_t i) { return origins[i].string(); });
    while (count_distinct([&](std::size_t i) { return hand_ins[i].name; }) < distinct) {
      if (std::ranges::none_of(indices,
                               [&](std::size_t i) { return origins[i].has_relative_path(); }))
        break;
      for (const std::size_t i : indices) {
        if (!origins[i].has_relative_path()) continue;
        hand_ins[i].name.insert(0, origins[i].filename().string() + "/");
        origins[i] = origins[i].parent_path();
      }
    }
  }
  // Reports would turn bytes that are not UTF-8 into one and the same character.
  for (HandIn& hand_in : hand_ins) hand_in.name = printable(hand_in.name);
  number_equal_names(hand_ins);
}

void number_equal_names(std::vector<HandIn>& hand_ins) {
  std::set<std::string> taken;
  for (HandIn& hand_in : hand_ins) {
    const std::string name = hand_in.name;
    for (int copy = 2; !taken.insert(hand_in.name).second; ++copy) {
      hand_in.name = fmt::format("{} ({})", name, copy);
    }
  }
}

}  // namespace gauntlet::judge
