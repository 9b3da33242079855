#include "gen/infer/infer.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/config/yaml.h"
#include "gen/description/description.h"
#include "gen/infer/describe.h"
#include "gen/infer/layout_search.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kLargestSample = std::size_t{16} << 20;

infer::Sample tokens_of(std::string_view text) {
  infer::Sample sample;
  const std::string lines = replace_all(replace_all(std::string(text), "\r\n", "\n"), "\r", "\n");
  for (const std::string& line : split_lines(lines)) sample.push_back(split_words(line));
  while (!sample.empty() && sample.back().empty()) sample.pop_back();
  return sample;
}

void check_describable(const std::string& text, const std::string& name) {
  if (text.empty()) throw UserError(fmt::format("{} is empty, so it shows no layout", name));
  const auto odd =
      std::ranges::find_if(text, [](char c) { return c != '\n' && (c < ' ' || c > '~'); });
  if (odd == text.end()) return;
  const Position at{name, static_cast<int>(std::count(text.begin(), odd, '\n')) + 1};
  throw UserError(at,
                  "a description covers printable ASCII only, and this line holds something else");
}

bool accepts(const Inference& inference, const std::vector<std::string>& texts) {
  try {
    const Description description(parse_yaml(inference.yaml, "inferred").get("input"), Node::map());
    return std::ranges::none_of(
        texts, [&](const std::string& text) { return description.validate(text).has_value(); });
  } catch (const UserError&) {
    return false;  // the guesses contradict each other
  }
}

}  // namespace

std::string tidy_sample(const std::string& text) {
  std::string tidy;
  for (const infer::Line& line : tokens_of(without_byte_order_mark(text))) {
    tidy += join(line, " ") + "\n";
  }
  return tidy;
}

Inference infer_from_texts(const std::vector<std::string>& texts) {
  std::vector<infer::Sample> samples;
  samples.reserve(texts.size());
  for (const std::string& text : texts) samples.push_back(tokens_of(text));
  Inference likeliest = infer::describe(infer::find_layout(samples), samples);
  if (accepts(likeliest, texts)) return likeliest;
  return infer::describe(infer::loosest_layout(samples), samples);
}

Inference infer_description(const std::vector<fs::path>& samples) {
  if (samples.empty()) throw UserError("there is no sample input to take the layout from");
  std::vector<std::string> texts;
  for (const fs::path& file : samples) {
    texts.push_back(tidy_sample(read_text(file, kLargestSample)));
    check_describable(texts.back(), file.string());
  }
  return infer_from_texts(texts);
}

}  // namespace gauntlet::gen
