#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "gen/grammar/record.h"
#include "gen/read/reach.h"
#include "gen/read/scanner.h"
#include "gen/read/violation.h"
#include "gen/tree/sink.h"

namespace gauntlet::gen {

// Checks an input against a grammar, byte for byte, and streams its values into a sink if there is
// one. Functions that return false have found a violation.
class Reader {
 public:
  Reader(const Grammar& grammar, Record& record, Scanner scanner, Sink* sink, Reach* reach);

  std::optional<Violation> read();
  // The branch that the text would be read as; their number if none.
  std::size_t find_branch(std::span<const Block> branches);

  // What follows is for the kinds of compound value.

  const Grammar& grammar() const { return grammar_; }
  Record& record() { return record_; }
  Int operator[](VarId id) const { return record_[id]; }

  // Starts a compound's items; for a matrix, set_row() then starts each row, from 0.
  void open(VarId id, const Layout& layout, Int number);
  void set_row(Int row);

  // A fault in a block of items, at one of them.
  struct Complaint {
    std::size_t place;
    std::string message;  // follows "a[3] = 7 "
  };
  using Inspect = std::function<std::optional<Complaint>(std::span<const Int>)>;

  // Elements on the current line: as many as the extent says, or, if the input does not state that,
  // as many as there are, which then become the extent.
  bool elements(VarId id, VarId extent, bool spaced, const Inspect& inspect = nullptr);
  bool element(VarId id, Int& value);
  bool vertex(VarId graph, Interval labels, Int& value);
  // Takes a minus sign at the start of a big integer.
  bool minus_sign();
  bool end_line();

  Scanner::Place place() const { return scanner_.place(); }
  // `message` is only called if it is needed. Without a place, it is that of the last value.
  template <typename Message>
  bool fail(Scanner::Place at, const Message& message) {
    if (explaining_) set_violation(at, message());
    return false;
  }
  template <typename Message>
  bool fail(const Message& message) {
    return fail(token_, message);
  }

 private:
  bool block(const Block& block);
  bool step(const Step& step);
  bool scalar(VarId id);
  bool quick_integer(VarId id, Int& value);
  bool compound(const Compound& compound);
  bool extent(VarId id);
  bool repeat(const Step& step);
  bool has_another_row(const Step& step, Int rows);
  bool one_of(const Step& step);
  bool first_line_matches(const Block& branch);
  bool fail_every_branch(const Step& step);
  bool end_of_file();

  bool separator(VarId id);
  bool literal(std::string_view text, Joints joints);
  // Under `as`: whether a list goes on, with the separator if it has begun and then an element.
  template <typename Opens>
  bool goes_on(std::string_view separator, const Opens& opens) {
    const std::string_view rest = scanner_.ahead(separator.size() + 1);
    return rest.size() > separator.size() && rest.starts_with(separator) &&
           opens(rest[separator.size()]);
  }
  bool token(VarId id, const Notation& notation, Int& value);
  bool simple(VarId id, Int& value);
  bool letter(VarId id, Int& value);
  bool check(VarId id, Int value);
  bool holds(const Expr& condition);
  bool bulk(VarId id, std::size_t most, bool spaced, const Inspect& inspect);
  bool deliver(VarId id, std::span<const Int> block, const Inspect& inspect,
               const std::function<Scanner::Place(std::size_t)>& place_of);
  bool is_at_end_of(VarId id, bool spaced);

  void set_violation(Scanner::Place at, std::string message);
  bool unexpected(const std::function<std::string()>& expected);
  std::string subject(VarId id) const;
  std::string shown(VarId id, Int value) const;
  std::string out_of_domain(VarId id, Int value) const;
  std::string unmet(const Expr& condition) const;

  const Grammar& grammar_;
  Scanner scanner_;
  Sink* sink_;
  Reach* reach_;
  Record& record_;
  Violation violation_;
  Scanner::Place token_;  // where the last value started
  VarId last_ = kNoVar;   // and whose it was
  bool line_open_ = false;
  bool signed_ = false;  // a big integer's minus has been taken
  Int row_ = -1;         // in a matrix
  Int position_ = 0;     // in an array or row
  Int silent_rows_ = 0;

  // While a branch's first line is tried.
  bool trying_ = false;
  bool matched_ = false;
  bool explaining_ = true;
};

}  // namespace gauntlet::gen
