#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace gauntlet {

enum class ExitStatus { kOk = 0, kFinding = 1, kBadInput = 2, kFailure = 3 };

// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct Position {
  std::string file;
  int line = 0;
  int column = 0;

  std::string to_string() const;  // "file:line:column"
};

// Wrong usage or a bad problem: something that the user can mend. Exit status 2.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  UserError(const Position& at, std::string_view message);
};

// Gauntlet or the machine failed. Exit status 3.
class ToolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws a ToolError such as "cannot open a.in: Permission denied" from `errno`.
[[noreturn]] void throw_errno(std::string_view operation);

}  // namespace gauntlet
