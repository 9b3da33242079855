// The data is a problem file's `input`, and after a NUL byte a text to read against it.
#include <cstdint>
#include <cstdlib>

#include "core/config/yaml.h"
#include "gen/edit/space.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::uint64_t kMostScale = 100;
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  const std::size_t cut = std::min(bytes.find('\0'), size);
  try {
    const gauntlet::gen::Description description(
        gauntlet::parse_yaml(bytes.substr(0, cut), "fuzz.yaml"), gauntlet::Node::map());
    const gauntlet::gen::InputSpace space(description);
    if (space.largest_scale() > kMostScale) return 0;
    space.read(bytes.substr(std::min(cut + 1, size)));
    gauntlet::gen::Rng rng(size);
    if (description.validate(space.mutate(space.sample({4}, rng), rng, {4}).text())) std::abort();
  } catch (const gauntlet::UserError&) {
    return 0;
  }
  return 0;
}
