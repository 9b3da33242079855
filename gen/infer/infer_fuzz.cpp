#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/config/yaml.h"
#include "gen/description/description.h"
#include "gen/infer/infer.h"

// Whatever the sample, the description that is inferred accepts it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gauntlet;
  const std::string text = gen::tidy_sample(std::string(data, data + size));
  const auto is_odd = [](char c) { return c != '\n' && (c < ' ' || c > '~'); };
  if (text.empty() || std::ranges::any_of(text, is_odd)) return 0;
  const Node root = parse_yaml(gen::Inferrer({text}).usual().yaml, "inferred");
  if (gen::Description(root.get("input"), Node::map()).validate(text)) std::abort();
  return 0;
}
