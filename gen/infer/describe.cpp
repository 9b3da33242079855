#include "gen/infer/describe.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/infer/fields.h"
#include "gen/infer/structures.h"
#include "gen/infer/values.h"

namespace gauntlet::gen::infer {
namespace {

class Describer {
 public:
  Describer(const Layout& layout, const std::vector<Sample>& samples)
      : layout_(layout), samples_(samples), fields_(layout, draft_) {}

  Inference run() {
    open_cases();
    for (std::size_t step = 0; step < layout_.steps.size(); ++step) add_step(step);
    return draft_.result();
  }

 private:
  void open_cases() {
    if (layout_.repetition == Layout::Repetition::kOnce) return;
    if (layout_.repetition == Layout::Repetition::kCounted) {
      std::vector<std::int64_t> counts;
      for (const Sample& sample : samples_) counts.push_back(integer_of(sample[0][0]).value_or(0));
      const std::string name = draft_.fresh_name("t");
      draft_.add_line(depth_, "- ", {{name, guess_range(counts, 1), summary_of(counts)}});
      draft_.add(depth_, "- repeat: " + name);
    } else {
      const bool marked = layout_.repetition == Layout::Repetition::kUntilLine;
      draft_.add(depth_, "- repeat: " + guess_range({std::ssize(layout_.cases)}, 1));
      draft_.add(depth_,
                 "  until: " + (marked ? yaml_quoted(join(samples_[0].back(), " ")) : "eof"));
    }
    draft_.add(depth_, "  do:");
    depth_ += 2;
  }

  void add_step(std::size_t index) {
    const Step& step = layout_.steps[index];
    const std::vector<Row> rows = rows_of(layout_, index);
    if (!step.rows) return add_single_line(index, rows);

    const std::string count = fields_.text_of(*step.rows);
    std::optional<Field> block = as_edges(index, rows, *step.rows);
    if (!block) block = as_matrix(index, rows, count);
    if (!block) block = as_grid(index, rows, *step.rows);
    if (block) return draft_.add_field(depth_, "- ", *block);

    draft_.add(depth_, "- repeat: " + count);
    if (look_typed(step, rows)) {
      return add_branches(index, rows);
    }
    draft_.add_line(depth_, "  ", line_of(index, rows));
  }

  void add_single_line(std::size_t index, const std::vector<Row>& rows) {
    const std::vector<Field> line = line_of(index, rows);
    if (line.size() == 1 && line[0].value.starts_with("{tree:")) {
      return draft_.add_field(depth_, "- ", line[0]);
    }
    draft_.add_line(depth_, "- ", line);
  }

  std::vector<Field> line_of(std::size_t index, const std::vector<Row>& rows) {
    const Step& step = layout_.steps[index];
    std::vector<Field> line = fields_.scalars(index, rows, 0, step.scalars);
    if (step.form != Step::Form::kFixed) line.push_back(fields_.array(index, rows));
    return line;
  }

  void add_branches(std::size_t index, const std::vector<Row>& rows) {
    draft_.add(depth_, "  one_of:");
    const std::string tag_name = draft_.fresh_name("op");
    for (const auto& [tag, alike] : rows_by_first_token(rows)) {
      const bool plain = std::ranges::all_of(tag, [](char c) { return std::isalnum(c) != 0; });
      draft_.add(depth_ + 2, draft_.fresh_name(plain ? "query_" + tag : "query") + ":");
      std::vector<Field> line = fields_.scalars(index, alike, 1, alike.front().line->size());
      line.insert(line.begin(),
                  {tag_name, integer_of(tag) ? tag : "{word: " + yaml_quoted(tag) + "}"});
      draft_.add_line(depth_ + 3, "- ", line);
    }
  }

  std::optional<Field> as_matrix(std::size_t index, const std::vector<Row>& rows,
                                 const std::string& count) {
    const Step& step = layout_.steps[index];
    if (step.form != Step::Form::kArray || step.scalars > 0) return std::nullopt;
    const Column column = Column::from(rows, 0);
    const std::string value = guess_value(column);
    if (value.starts_with("{string") || value.starts_with("{digits")) return std::nullopt;
    return Field{
        draft_.fresh_name("a b c d"),
        fmt::format("{{matrix: [{}, {}], of: {}}}", count, fields_.text_of(step.length), value),
        summary_of(column)};
  }

  std::optional<Field> as_grid(std::size_t index, const std::vector<Row>& rows,
                               const Size& height) {
    if (layout_.steps[index].form != Step::Form::kFixed || layout_.steps[index].scalars != 1) {
      return std::nullopt;
    }
    const Column column = Column::at(rows, 0);
    const std::optional<Variable> width = fields_.length_of(index, column);
    if (!width) return std::nullopt;
    std::vector<std::span<const Line>> grids;
    for (const Case& seen : layout_.cases) grids.push_back(seen[index]);
    return Field{draft_.fresh_name("cells"),
                 fmt::format("{{grid: [{}, {}], {}}}", fields_.text_of(height),
                             fields_.name_of(*width), guess_grid_options(grids)),
                 "rows of " + summary_of(column)};
  }

  // Pairs that point into an array are queries, unless they form a tree.
  std::optional<Field> as_edges(std::size_t index, const std::vector<Row>& rows,
                                const Size& count) {
    const Step& step = layout_.steps[index];
    if (step.form != Step::Form::kFixed || step.scalars < 2 || step.scalars > 3)
      return std::nullopt;
    const Column ends = Column::pair_at(rows, 0);
    const std::optional<Index> vertex = fields_.index_of(index, ends);
    if (!vertex || vertex->past_end) return std::nullopt;
    const EdgeFacts facts = edge_facts(layout_, index, vertex->count, vertex->first);

    const std::string& vertices = fields_.name_of(vertex->count);
    std::string value;
    if (count.variable == vertex->count && facts.connected) {
      value = "tree: " + vertices;
    } else if (!fields_.is_size(vertex->count) && !facts.loops && !has_graph_) {
      value = fmt::format("graph: [{}, {}]", vertices, fields_.text_of(count));
      if (facts.connected) value += ", connected: true";
      if (facts.both_ways) value += ", directed: true";
      if (facts.ordered) value += ", ordered: true";
      if (facts.repeats) value += ", multi: true";
    } else {
      return std::nullopt;
    }
    if (vertex->first == 0) value += ", from: 0";
    std::string seen = "vertices " + summary_of(ends);
    if (step.scalars == 3) {
      const Column weights = Column::at(rows, 2);
      if (kind_of(weights) == ValueKind::kText || kind_of(weights) == ValueKind::kBigInteger) {
        return std::nullopt;
      }
      value += ", weight: " + guess_value(weights);
      seen += ", weights " + summary_of(weights);
    }
    has_graph_ = true;
    return Field{draft_.fresh_name("edges"), "{" + value + "}", seen};
  }

  const Layout& layout_;
  const std::vector<Sample>& samples_;
  Draft draft_;
  FieldGuesser fields_;
  int depth_ = 1;
  bool has_graph_ = false;
};

}  // namespace

Inference describe(const Layout& layout, const std::vector<Sample>& samples) {
  return Describer(layout, samples).run();
}

}  // namespace gauntlet::gen::infer
