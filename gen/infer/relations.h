#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gen/infer/choices.h"
#include "gen/infer/counts.h"
#include "gen/infer/draft.h"
#include "gen/infer/traits.h"

namespace gauntlet::gen::infer {

// Finds the comparisons between integers that hold in all samples, and gives those that are kept as
// conditions for `require`. It must see the steps in order.
class Relations {
 public:
  Relations(const Layout& layout, const Counts& counts, Choices& choices)
      : layout_(layout), counts_(counts), choices_(choices) {}

  std::vector<std::string> of_line(std::size_t step, const std::vector<Field>& line);

  const std::vector<Header>& headers() const { return headers_; }

 private:
  using Integers = std::vector<std::int64_t>;

  void relate_header(const Field& field, const Integers& values, Variable variable);
  void bound_by_headers(const Field& field, const Integers& values);
  void relate_columns(const Field& left, const Field& right);
  void consider(const std::string& name, const std::string& condition, bool is_rule,
                Regularity::Weight otherwise = Regularity::Weight::kPossibleRule);
  void compare(const std::string& name, std::string_view sign, const std::string& other,
               bool is_rule, Regularity::Weight otherwise = Regularity::Weight::kPossibleRule);

  const Layout& layout_;
  const Counts& counts_;
  Choices& choices_;
  std::vector<Header> headers_;
  std::vector<std::string> kept_;
};

}  // namespace gauntlet::gen::infer
