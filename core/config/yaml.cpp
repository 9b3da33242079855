// Builds Nodes from yaml-cpp's events rather than from its tree, which would accept duplicate keys
// and expand aliases without bound.
#include "core/config/yaml.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <yaml-cpp/anchor.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

constexpr std::size_t kMostBytes = 4 << 20;
constexpr std::size_t kMostDepth = 64;
constexpr std::size_t kMostNodes = 500'000;
constexpr std::size_t kMostText = 32 << 20;

std::string line_at(const std::string& text, int number) {
  const std::vector<std::string> lines = split_lines(text);
  return number >= 1 && static_cast<std::size_t>(number) <= lines.size() ? lines[number - 1] : "";
}

// The value that starts at `start` as its writer meant it: up to the next key or closing bracket.
std::string intended_value(const std::string& line, std::size_t start) {
  int depth = 0;
  std::size_t end = start;
  for (; end < line.size(); ++end) {
    const char c = line[end];
    if (c == '(' || c == '[') ++depth;
    if ((c == ')' || c == ']' || c == '}') && --depth < 0) break;
    if (c == ',' && depth == 0 && line.find(':', end) < line.find_first_of(",}", end + 1)) break;
  }
  return std::string(trim(line.substr(start, end - start)));
}

std::string syntax_hint(const std::string& line) {
  if (line.substr(0, line.find_first_not_of(" \t-")).find('\t') != std::string::npos) {
    return "; indent with spaces, not tabs";
  }
  for (std::size_t colon = line.find(": "); colon != std::string::npos;
       colon = line.find(": ", colon + 1)) {
    const std::string value = intended_value(line, colon + 2);
    if (value.find_first_of("[{\"'") != 0 && value.find('[') != std::string::npos) {
      return fmt::format("; a value with [ ] needs quotes: \"{}\"", value);
    }
    if (value.starts_with('[') && value.find('[', 1) != std::string::npos &&
        value.find_first_of("{\"") == std::string::npos) {
      return "; in a list, an item with [ ] needs quotes";
    }
  }
  return "";
}

class Builder : public YAML::EventHandler {
 public:
  Builder(const std::string& text, const std::string& file, Nulls nulls)
      : text_(text), file_(file), nulls_(nulls) {}

  Node take() {
    return root_ && root_->kind != Node::Kind::kNull ? std::move(*root_) : Node::map({file_, 1, 1});
  }
  Position position(const YAML::Mark& mark) const {
    return {file_, mark.line + 1, mark.column + 1};
  }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // yaml-cpp also reports these words as null, but to us they are text like any other.
    const bool is_key = !open_.empty() && open_.back().node.is_map() && !open_.back().key;
    for (const std::string word : {"null", "Null", "NULL"}) {
      const std::size_t end = mark.pos + word.size();
      if ((is_key || nulls_ == Nulls::kRefuse) && end <= text_.size() &&
          text_.compare(mark.pos, word.size(), word) == 0 && (is_key || text_[end] != ':')) {
        return OnScalar(mark, "?", anchor, word);
      }
    }
    add({.kind = Node::Kind::kNull, .at = position(mark)}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw UserError(position(mark), "an alias cannot contain itself");
    charge(found->second, position(mark), open_.size());
    add(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    add({.at = position(mark), .text = value, .quoted = tag == "!"}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Node::Kind::kList, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Node::Kind::kMap, mark, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    bool flow;
    std::optional<Node> key;
    std::set<std::string> keys;
    std::vector<Node> merged;  // from `<<`; the map's own keys win over these
  };

  void check_limits(const Position& at, std::size_t depth) const {
    if (depth > kMostDepth) {
      throw UserError(at, fmt::format("nested deeper than the limit of {} levels", kMostDepth));
    }
    if (nodes_ > kMostNodes || bytes_ > kMostText) {
      throw UserError(at, fmt::format("with its aliases expanded, the file is past the limit of {} "
                                      "values or {} of text",
                                      kMostNodes, to_string(Bytes{kMostText})));
    }
  }

  // Counts a copy of `node` against the limits.
  void charge(const Node& node, const Position& at, std::size_t depth) {
    ++nodes_;
    bytes_ += node.text.size() + node.key.size();
    check_limits(at, depth);
    for (const Node& item : node.items) charge(item, at, depth + 1);
  }

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    check_limits(position(mark), open_.size() + 1);
    open_.push_back(
        {{.kind = kind, .at = position(mark)}, anchor, style == YAML::EmitterStyle::Flow});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    for (Node& entry : done.merged) {
      if (done.keys.insert(entry.key).second) done.node.items.push_back(std::move(entry));
    }
    add(std::move(done.node), done.anchor);
  }

  [[noreturn]] void refuse_null(const Open& map) const {
    const Node& key = *map.key;
    if (key.text.find(':') != std::string::npos) {
      key.fail(fmt::format("'{}' needs a space after its colon", key.text));
    }
    if (map.flow && !map.node.items.empty()) {
      const Node& previous = map.node.items.back();
      const std::string line = line_at(text_, key.at.line);
      const auto start = static_cast<std::size_t>(previous.at.column - 1);
      if (previous.is_scalar() && previous.at.line == key.at.line && start < line.size()) {
        const std::string value = intended_value(line, start);
        if (value.find(',') != std::string::npos) {
          const bool thousands = value.find('(') == std::string::npos;
          previous.fail(fmt::format("a comma splits this value in two; write {}: \"{}\"",
                                    previous.key, thousands ? replace_all(value, ",", "") : value));
        }
      }
    }
    key.fail(fmt::format("'{}' has no value", key.text));
  }

  void add(Node node, YAML::anchor_t anchor) {
    ++nodes_;
    check_limits(node.at, open_.size());
    if (anchor != YAML::NullAnchor) {
      charge(node, node.at, 0);
      anchors_[anchor] = node;
    }
    const bool refused = node.kind == Node::Kind::kNull && nulls_ == Nulls::kRefuse;
    if (open_.empty()) {
      if (!root_) {
        root_ = std::move(node);
      } else if (node.kind != Node::Kind::kNull) {
        node.fail("a second YAML document starts here; keep one to a file");
      }
      return;
    }
    Open& parent = open_.back();
    if (parent.node.is_list()) {
      if (refused) node.fail("this list item has no value");
      parent.node.items.push_back(std::move(node));
    } else if (!parent.key) {
      if (node.kind == Node::Kind::kNull && !refused) node = Node::scalar("", node.at);
      if (!node.is_scalar()) node.fail("a key must be a single word or text");
      parent.key = std::move(node);
    } else {
      if (refused) refuse_null(parent);
      add_entry(parent, std::move(node));
    }
  }

  static void add_entry(Open& map, Node value) {
    const Node key = *std::exchange(map.key, std::nullopt);
    if (key.text == "<<" && !key.quoted) {
      for (const Node& base : value.as_list()) {
        map.merged.insert(map.merged.end(), base.entries().begin(), base.entries().end());
      }
      return;
    }
    if (!map.keys.insert(key.text).second) {
      key.fail(fmt::format("duplicate key '{}', first given on line {}", key.text,
                           map.node.get(key.text).key_at.line));
    }
    value.key = key.text;
    value.key_at = key.at;
    map.node.items.push_back(std::move(value));
  }

  const std::string& text_;
  const std::string& file_;
  const Nulls nulls_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::optional<Node> root_;
  std::size_t nodes_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

Node load_yaml(const fs::path& file, Nulls nulls) {
  return parse_yaml(read_text(file, kMostBytes), file.string(), nulls);
}

Node parse_yaml(const std::string& text, const std::string& file_name, Nulls nulls) {
  if (text.find('\0') != std::string::npos) {
    throw UserError(Position{file_name}, "this is not a text file in UTF-8");
  }
  std::istringstream stream(text);
  Builder builder(text, file_name, nulls);
  try {
    YAML::Parser parser(stream);
    // A stray comma makes yaml-cpp 0.7 report empty documents for ever, so read two at most.
    if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    const Position at = builder.position(error.mark);
    throw UserError(at, "not valid YAML: " + error.msg + syntax_hint(line_at(text, at.line)));
  }
  return builder.take();
}

}  // namespace gauntlet
