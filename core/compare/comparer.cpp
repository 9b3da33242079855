#include "core/compare/comparer.h"

#include "core/base/text.h"
#include "core/compare/explain.h"
#include "core/compare/ignore.h"

namespace gauntlet {
namespace {

using compare::Text;
using compare::Window;

bool identical(Window& a, Window& b) {
  for (compare::Offset done = 0;; done += Window::kCapacity) {
    const std::string_view part = a.load(done);
    if (part != b.load(done)) return false;
    if (part.size() < Window::kCapacity) return true;
  }
}

Outcome compare_texts(const Comparison& comparison, const Text& answer, const Text& output) {
  const auto difference = compare::find_difference(comparison, answer, output);
  if (!difference) return {.verdict = Verdict::kAC};
  return compare::explain(comparison, *difference, answer, output);
}

}  // namespace

Comparer::Comparer(Comparison comparison) : comparison_(std::move(comparison)) {
  if (!comparison_.ignore.empty()) filter_ = std::make_shared<compare::IgnoreFilter>(comparison_);
}

Outcome Comparer::compare(const fs::path& answer, const fs::path& output) const {
  const Fd answer_file = open_for_reading(answer);
  const Fd output_file = open_for_reading(output);
  Window answer_window(answer_file.get());
  Window output_window(output_file.get());
  const bool answer_marked = answer_window.load(0).starts_with(kByteOrderMark);
  const bool output_marked = output_window.load(0).starts_with(kByteOrderMark) &&
                             (comparison_.skip_output_bom || answer_marked);
  if (comparison_.tokens == Comparison::Tokens::kAny && identical(answer_window, output_window)) {
    return {.verdict = Verdict::kAC};
  }
  const Text answer_text{answer_file.get(), answer_marked ? kByteOrderMark.size() : 0};
  const Text output_text{output_file.get(), output_marked ? kByteOrderMark.size() : 0};
  if (!filter_) return compare_texts(comparison_, answer_text, output_text);
  const Fd kept_answer = filter_->apply(answer_text);
  const Fd kept_output = filter_->apply(output_text);
  return compare_texts(comparison_, {kept_answer.get()}, {kept_output.get()});
}

}  // namespace gauntlet
