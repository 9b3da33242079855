#include "core/load/polygon/descriptor.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/problem/package_files.h"

namespace gauntlet::polygon {
namespace {

// Types look like "cpp.g++17", "cpp.gcc13-64-winlibs-g++20" and "python.pypy3".
void apply_type(const std::string& type, Source& source) {
  if (type.starts_with("cpp.")) {
    source.language = "cpp";
    for (const std::string year : {"11", "14", "17", "20", "23"}) {
      if (type.find("++" + year) == std::string::npos) continue;
      source.flags = {"-std=gnu++" + (year == "23" ? "2b" : year)};
    }
  }
  if (type == "python.2" || type == "python.pypy2") source.language = "python2";
  if (type.starts_with("python.pypy3")) source.language = "pypy";
}

}  // namespace

Descriptor::Descriptor(const fs::path& folder)
    : folder_(folder), file_(folder / "problem.xml"), text_(read_text(file_)) {
  const pugi::xml_parse_result result = document_.load_buffer(text_.data(), text_.size());
  if (!result) {
    throw UserError(position_at(result.offset),
                    fmt::format("not valid XML: {}", result.description()));
  }
  if (!root()) throw UserError(position_at(0), "expected a <problem> element");
}

Position Descriptor::position_at(std::ptrdiff_t offset) const {
  const std::string_view before =
      std::string_view(text_).substr(0, std::max<std::ptrdiff_t>(offset, 0));
  return {file_.string(), static_cast<int>(std::count(before.begin(), before.end(), '\n') + 1),
          static_cast<int>(before.size() - (before.rfind('\n') + 1) + 1)};
}

Position Descriptor::position(pugi::xml_node element) const {
  return position_at(element.offset_debug());
}

void Descriptor::fail(pugi::xml_node element, std::string_view message) const {
  throw UserError(position(element), message);
}

Node Descriptor::text(pugi::xml_node element, const char* child) const {
  const pugi::xml_node found = element.child(child);
  if (!found) fail(element, fmt::format("<{}> has no <{}>", element.name(), child));
  Node node = Node::scalar(std::string(trim(found.child_value())), position(found));
  node.key = child;
  return node;
}

std::optional<Node> Descriptor::attribute(pugi::xml_node element, const char* name) const {
  const std::string value = element.attribute(name).value();
  if (value.empty()) return std::nullopt;
  Node node = Node::scalar(value, position(element));
  node.key = name;
  return node;
}

fs::path Descriptor::path(pugi::xml_node element, std::string relative) const {
  const fs::path inner = fs::path(replace_all(std::move(relative), "\\", "/")).lexically_normal();
  if (inner.empty() || inner.is_absolute() || *inner.begin() == "..") {
    fail(element, fmt::format("'{}' is not a path inside the package", inner.string()));
  }
  if (fs::exists(folder_ / inner)) check_link(folder_ / inner, folder_);
  return folder_ / inner;
}

Source Descriptor::source(pugi::xml_node element) const {
  const pugi::xml_node file = element.child("source");
  if (!file) fail(element, fmt::format("<{}> has no <source>", element.name()));
  Source source{.path = path(file, file.attribute("path").value())};
  if (!fs::is_regular_file(source.path)) fail(file, "there is no file " + source.path.string());
  apply_type(file.attribute("type").value(), source);
  return source;
}

Source Descriptor::jury_source(pugi::xml_node element) const {
  Source program = source(element);
  std::vector<fs::path> candidates = {program.path.parent_path() / "testlib.h"};
  for (const pugi::xml_node file : root().child("files").child("resources").children("file")) {
    candidates.push_back(path(file, file.attribute("path").value()));
  }
  for (const fs::path& file : candidates) {
    const std::string extension = extension_of(file);
    const bool helps = program.language == "cpp"
                           ? extension == ".h" || extension == ".hpp" || extension == ".inc"
                           : extension == extension_of(program.path) && file != program.path;
    if (helps && fs::exists(file) &&
        std::count(program.includes.begin(), program.includes.end(), file) == 0) {
      program.includes.push_back(file);
      if (extension == ".py") program.entry = program.path.filename().string();
    }
  }
  return program;
}

}  // namespace gauntlet::polygon
