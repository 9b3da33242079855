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

bool identical(Window& first, compare::Offset first_start, Window& second,
               compare::Offset second_start) {
  for (compare::Offset done = 0;; done += Window::kCapacity) {
    const std::string_view part = first.load(first_start + done);
    if (part != second.load(second_start + done)) return false;
    if (part.size() < Window::kCapacity) return true;
  }
}

compare::Offset size_of_mark(Window& file) {
  return file.load(0).starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

std::optional<compare::Difference> difference_of(const Comparison& comparison, const Text& answer,
                                                 const Text& output) {
  Window first(answer.fd);
  Window second(output.fd);
  if (identical(first, answer.start, second, output.start)) return std::nullopt;
  return compare::find_difference(comparison, answer, output);
}

}  // namespace

Comparer::Comparer(Comparison comparison) : comparison_(std::move(comparison)) {
  if (!comparison_.ignore.empty()) filter_ = std::make_shared<compare::IgnoreFilter>(comparison_);
}

Outcome Comparer::compare(const fs::path& answer, const fs::path& output, bool exact_data) const {
  if (comparison_.values) return compare::compare_values(comparison_, answer, output);
  const Fd answer_file = open_for_offsets(answer);
  const Fd output_file = open_for_offsets(output);
  Window first(answer_file.get());
  Window second(output_file.get());
  Text expected{answer_file.get(), size_of_mark(first)};
  Text got{output_file.get(),
           comparison_.skip_output_bom || expected.start > 0 ? size_of_mark(second) : 0};
  if (identical(first, expected.start, second, got.start)) return {.verdict = Verdict::kAC};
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
