#pragma once

#include <optional>
#include <string>

#include <pugixml.hpp>

#include "core/problem/problem.h"

namespace gauntlet::polygon {

// A package's problem.xml. Its errors name the line and column of an element.
class Descriptor {
 public:
  explicit Descriptor(const fs::path& folder);

  pugi::xml_node root() const { return document_.child("problem"); }
  Position position(pugi::xml_node element) const;
  [[noreturn]] void fail(pugi::xml_node element, std::string_view message) const;

  // A child's text or an attribute, as a Node for its checked accessors.
  Node text(pugi::xml_node element, const char* child) const;
  std::optional<Node> attribute(pugi::xml_node element, const char* name) const;

  // A path inside the package; the file need not exist.
  fs::path path(pugi::xml_node element, std::string relative) const;
  // The program that an element's <source> names.
  Source source(pugi::xml_node element) const;
  // The same, with the package's shared headers.
  Source jury_source(pugi::xml_node element) const;

 private:
  Position position_at(std::ptrdiff_t offset) const;

  fs::path folder_;
  fs::path file_;
  std::string text_;
  pugi::xml_document document_;
};

// Reads the limits, tests, groups and points of the test sets.
void read_testset(const Descriptor& descriptor, Problem& problem);

}  // namespace gauntlet::polygon
