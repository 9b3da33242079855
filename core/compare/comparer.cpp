#include "core/compare/comparer.h"

#include "core/base/text.h"
#include "core/compare/explain.h"
#include "core/compare/ignore.h"
#include "core/compare/lenient.h"
#include "core/compare/line_ends.h"
#include "core/compare/values.h"

namespace gauntlet {
namespace {

using compare::Text;
using compare::Window;

bool identical(const Text& a, const Text& b) {
  Window first(a.fd);
  Window second(b.fd);
  for (compare::Offset done = 0;; done += Window::kCapacity) {
    const std::string_view part = first.load(a.start + done);
    if (part != second.load(b.start + done)) return false;
    if (part.size() < Window::kCapacity) return true;
  }
}

bool is_marked(const Fd& file) {
  std::array<char, kByteOrderMark.size()> start{};
  return read_some(file, start.data(), start.size()) == start.size() &&
         std::string_view(start.data(), start.size()) == kByteOrderMark;
}

std::optional<compare::Difference> difference_of(const Comparison& comparison, const Text& answer,
                                                 const Text& output) {
  if (identical(answer, output)) return std::nullopt;
  return compare::find_difference(comparison, answer, output);
}

}  // namespace

Comparer::Comparer(Comparison comparison) : comparison_(std::move(comparison)) {
  if (!comparison_.ignore.empty()) filter_ = std::make_shared<compare::IgnoreFilter>(comparison_);
}

Outcome Comparer::compare(const fs::path& answer, const fs::path& output, bool exact_data) const {
  if (comparison_.values) return compare::compare_values(comparison_, answer, output);
  const Fd answer_file = open_for_reading(answer);
  const Fd output_file = open_for_reading(output);
  const bool answer_marked = is_marked(answer_file);
  const bool output_marked =
      (comparison_.skip_output_bom || answer_marked) && is_marked(output_file);
  Text expected{answer_file.get(), answer_marked ? kByteOrderMark.size() : 0};
  Text got{output_file.get(), output_marked ? kByteOrderMark.size() : 0};
  if (identical(expected, got)) return {.verdict = Verdict::kAC};
  std::optional<compare::Difference> difference;
  if (!filter_) {
    difference = compare::find_difference(comparison_, expected, got);
    if (!difference) return {.verdict = Verdict::kAC};
  }
  const Fd plain = exact_data ? Fd() : compare::with_lf_line_ends(expected);
  if (plain) expected = {plain.get()};
  Fd kept_answer;
  Fd kept_output;
  if (filter_) {
    kept_answer = filter_->apply(expected);
    kept_output = filter_->apply(got);
    expected = {kept_answer.get()};
    got = {kept_output.get()};
  }
  if (plain || filter_) difference = difference_of(comparison_, expected, got);
  if (!difference ||
      (comparison_.lenient &&
       compare::lenient_match(comparison_, expected, got, ~compare::Offset{0}, &*difference))) {
    return {.verdict = Verdict::kAC};
  }
  return compare::explain(comparison_, *difference, expected, got);
}

}  // namespace gauntlet
