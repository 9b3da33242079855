#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/cli/write_guard.h"
#include "core/config/node.h"

namespace gauntlet {

struct Option {
  std::string name;   // "time", or "jobs,j" with a short form
  std::string value;  // "FILE"; empty for a switch
  std::string help;
  bool repeatable = false;
  Writes writes = Writes::kNothing;  // otherwise a FILE, PATH or SAMPLE counts as read

  std::string long_name() const;
};

// An option that names an output.
Option output_option(std::string name, std::string value, Writes writes, std::string help);

// A parsed command line.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>> options;  // by long name; a switch has no values
  // It knows the operands and options; a command tells it what else it reads.
  std::shared_ptr<WriteGuard> guard;
  std::map<std::string, OutputFile> outputs;  // by long name; the first operand's is ""

  OutputFile output(const std::string& name) const;  // empty if it is not given
  bool has(const std::string& name) const;
  std::vector<std::string> all(const std::string& name) const;
  std::optional<std::string> text(const std::string& name) const;
  // The value as a Node, whose as_count(), as_duration(), ... name the option in their errors.
  std::optional<Node> value(const std::string& name) const;
};

// Help, man pages and shell completion are all written from this.
struct Command {
  std::string name;      // empty for the program's main command
  std::string operands;  // "PROBLEM SUBMISSION..."; [BRACKETS] and ... also give their number
  std::string summary;   // one line
  std::string details;   // a paragraph or two
  std::vector<std::string> examples;
  std::vector<Option> options;
  std::function<ExitStatus(const Arguments&)> run;
  Writes first_operand = Writes::kNothing;  // operands are otherwise read

  void add(const std::vector<Option>& more) {
    options.insert(options.end(), more.begin(), more.end());
  }
};

// Picks the command, parses its options, runs it, and turns errors into a message and a status.
int run_program(const std::string& program, const std::vector<Command>& commands,
                std::vector<std::string> words);

}  // namespace gauntlet
