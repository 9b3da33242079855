// Reads the data against one description with many kinds. What is valid must print back the same.
#include <cstdint>
#include <cstdlib>

#include "core/config/yaml.h"
#include "gen/edit/space.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const gauntlet::gen::InputSpace space(
      gauntlet::gen::Description(gauntlet::parse_yaml(R"yaml(
- until: eof
  one_of:
    a: [{line: {t: 1, n: 0..9, a: {array: n, of: -10^20..10^20, distinct: true}}}]
    b: [{line: {t: 2, x: {decimal: -9..9, places: 1}, d: {digits: 1..9, signed: true}}}]
    c: [{line: {t: 3, n: 1..5, m: 0..9}}, {g: {graph: [n, m], connected: true}}]
    d: [{line: {t: 4, n: 1..3}}, {g: {grid: [n, 2], of: ".#", once: S, connected: .S}}]
    e: [{line: {t: 5, s: {string: 0..8, of: "()", balanced: true}}}]
    f: [{line: {t: 6, a: {array: 0..99, of: 0..10^18, sorted: true}}}]
)yaml",
                                                      "fuzz.yaml"),
                                 gauntlet::Node::map()));
  const auto input = space.read({reinterpret_cast<const char*>(data), size});
  if (!input) return 0;
  const auto printed = space.repair(input->tree());
  if (!printed || printed->text() != input->text()) std::abort();
  return 0;
}
