#include <array>

#include <fmt/format.h>

#include "gen/grammar/compiler.h"
#include "gen/grammar/prose.h"
#include "gen/readers.h"
#include "gen/values/geometry/clouds.h"
#include "gen/values/geometry/figure.h"
#include "gen/values/geometry/figures.h"

namespace gauntlet::gen {
namespace {

constexpr Int kMostNeverInLine = 10'000;

std::vector<std::string> cloud_shape_names() { return shapes::shape_names(cloud_shapes()); }

// Returns the size of the largest frame that the coordinates can span.
Spot declare_coordinates(Compiler& compiler, Figure& figure, const Node& named) {
  const Node& of = named.get("of");
  std::vector<Node> axes = of.items;
  if (compiler.kinds().is_simple(of)) {
    axes.assign(2, of);
    axes[0].key = "x";
    axes[1].key = "y";
  }
  if (axes.size() != 2)
    of.fail("expected one range for both coordinates, or two, as in {x: 0..9, y: 0..5}");
  std::array<Int, 2> size{};
  for (const Node& axis : axes) {
    const VarId id = compiler.declare(axis.key, axis.key_at, Role::kElement, figure.extents);
    compiler[id].path.push_back(named.key);
    compiler.define(id, axis);
    const Variable& own = compiler[id];
    const auto is_fixed = [&](const Expr& bound) {
      return std::ranges::none_of(
          bound.terms, [&](const Term& term) { return term.variable > figure.variable; });
    };
    if (!own.notation.is_number() || own.prime || own.domain.ranges.size() != 1 ||
        !is_fixed(own.domain.ranges[0].low) || !is_fixed(own.domain.ranges[0].high)) {
      axis.fail("a coordinate lies in one range of integers or decimals, the same for every point");
    }
    const Interval values = declared_values(compiler.grammar(), id);
    if (values.low < -kMostCoordinate || values.high > kMostCoordinate) {
      axis.fail("a coordinate, without its decimal point, must lie within ±10^18");
    }
    size.at(figure.elements.size()) = std::max<Int>(values.high - values.low, 0);
    figure.elements.push_back(id);
  }
  return {size[0], size[1]};
}

void compile_figure(Compiler& compiler, const Node& named, const Node& size,
                    const std::shared_ptr<Figure>& figure) {
  const VarId count = compiler.extent("the points of " + named.key, size, false);
  figure->extents = {count};
  figure->variable = compiler.declare(named.key, named.key_at, Role::kStructure);
  compiler.make_visible(figure->variable);
  compiler[figure->variable].shapes = cloud_shape_names();
  const Spot frame = declare_coordinates(compiler, *figure, named);
  const Int most = declared_values(compiler.grammar(), count).high;
  Int room = figure->apart ? times(frame.x + 1, frame.y + 1) : kInfinity;
  if (figure->is_polygon) {
    figure->needs.push_back(compiler.formula("n >= 3", {{"n", count}},
                                             "a polygon has at least three corners", named.at));
    if (figure->convex || frame.x == 0 || frame.y == 0) room = room_for_convex(frame, most);
  } else if (!figure->collinear) {
    if (most > kMostNeverInLine) {
      size.fail(fmt::format("'collinear: false' compares all pairs, so it is limited to {} points",
                            kMostNeverInLine));
    }
    room = room_never_in_line(frame);
  }
  // This binds only what is generated, as a little more may be possible.
  if (room < most) compiler[count].limits.push_back(Domain::between(0, room, size.at));
  compiler.add(figure);
}

void compile_polygon(Compiler& compiler, const Node& named) {
  const auto polygon = std::make_shared<Figure>();
  polygon->is_polygon = true;
  polygon->convex = flag(named, "convex");
  polygon->collinear = flag(named, "collinear", !polygon->convex);
  if (const Node* order = named.find("order")) {
    const std::string& way = order->as_choice({"counterclockwise", "clockwise", "any"});
    if (way != "counterclockwise")
      polygon->order = way == "any" ? Figure::Order::kAny : Figure::Order::kClockwise;
  }
  compile_figure(compiler, named, named.get("polygon"), polygon);
}

void compile_points(Compiler& compiler, const Node& named) {
  const auto points = std::make_shared<Figure>();
  points->apart = flag(named, "distinct", true);
  points->collinear = flag(named, "collinear", true);
  if (!points->apart && !points->collinear)
    named.get("distinct").fail("two equal points lie on a line with any third");
  compile_figure(compiler, named, named.get("points"), points);
}

constexpr Option kCoordinatesOption = {"of", Option::kValueOrTuple,
                                       "The range of both coordinates, or a map of the two."};
constexpr auto kPolygonOptions = std::to_array<Option>({
    {"polygon", Option::kExpression, "The number of corners of a simple polygon."},
    kCoordinatesOption,
    {"convex", Option::kFlag, "Every corner turns the same way."},
    {"collinear", Option::kFlag,
     "A corner may lie between its neighbours; by default only if not convex."},
    {"order", R"("enum": ["counterclockwise", "clockwise", "any"])",
     "The way round; counterclockwise by default."},
});
constexpr auto kPointsOptions = std::to_array<Option>({
    {"points", Option::kExpression, "The number of points."},
    kCoordinatesOption,
    {"distinct", Option::kFlag, "false allows a point twice."},
    {"collinear", Option::kFlag, "false forbids three points on a line."},
});

}  // namespace

constexpr Kind kPolygonKind(kPolygonOptions, Kind::Takes::kLines, Kind::Size::kStated,
                            compile_polygon, cloud_shape_names, assets::read_figures_py);
constexpr Kind kPointsKind(kPointsOptions, Kind::Takes::kLines, Kind::Size::kStated, compile_points,
                           cloud_shape_names, assets::read_figures_py);

ReaderCall Figure::reader_call() const {
  ReaderCall call{is_polygon ? "read_polygon" : "read_points",
                  {{"x", ReaderCall::Named{elements[0]}},
                   {"y", ReaderCall::Named{elements[1]}},
                   {"collinear", collinear}}};
  if (is_polygon) {
    call.options.emplace_back("convex", convex);
    call.options.emplace_back("way", Int{order == Order::kAny         ? 0
                                         : order == Order::kClockwise ? -1
                                                                      : 1});
  } else {
    call.options.emplace_back("distinct", apart);
  }
  return call;
}

std::string Figure::explain(const Prose& prose) const {
  const std::string lines =
      fmt::format("Each of the next {} contains two {}s {} and {}", prose.count(extents[0], "line"),
                  prose.noun(elements[0]), prose.name(elements[0]), prose.name(elements[1]));
  if (!is_polygon) {
    return fmt::format("{}: a point.{}{}", lines, apart ? " All points are distinct." : "",
                       collinear ? "" : " No three lie on a line.");
  }
  return fmt::format("{}: the corners of a {} polygon, in {} order.{}", lines,
                     convex ? "convex" : "simple",
                     order == Order::kAny         ? "clockwise or counter-clockwise"
                     : order == Order::kClockwise ? "clockwise"
                                                  : "counter-clockwise",
                     collinear ? " Three corners in a row may lie on a line."
                               : " No three corners in a row lie on a line.");
}

}  // namespace gauntlet::gen
