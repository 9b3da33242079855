#include "core/cli/command.h"

#include <signal.h>

#include <algorithm>
#include <cstdio>

#include <boost/filesystem/exception.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/core.h>

#include "core/base/install.h"
#include "core/base/interrupt.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cli/manual.h"
#include "core/cli/streams.h"

namespace gauntlet {
namespace {

namespace po = boost::program_options;

Arguments parse(const Command& command, const std::vector<std::string>& words) {
  po::options_description known;
  std::vector<std::string> spellings;
  const std::vector<Option> options = with_standard_options(command);
  for (const Option& option : options) {
    known.add_options()(option.name.c_str(), new po::untyped_value(option.value.empty()));
    spellings.push_back("--" + option.long_name());
  }
  std::vector<po::option> found;
  try {
    const int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    found = po::command_line_parser(words).options(known).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string typed = split(error.get_option_name(), '=')[0];
    throw UserError(fmt::format("unknown option '{}'{}", typed, suggestion(typed, spellings)));
  } catch (const po::error& error) {
    throw UserError(error.what());
  }

  Arguments arguments;
  for (const po::option& given : found) {
    std::vector<std::string>& values =
        given.position_key >= 0 ? arguments.operands : arguments.options[given.string_key];
    values.insert(values.end(), given.value.begin(), given.value.end());
  }
  for (const Option& option : options) {
    if (!option.repeatable && arguments.all(option.long_name()).size() > 1) {
      throw UserError(fmt::format("--{} is given more than once", option.long_name()));
    }
  }
  return arguments;
}

void check_operands(const std::string& program, const Command& command,
                    const std::vector<std::string>& operands) {
  const std::vector<std::string> wanted = split_words(command.operands);
  std::string fault;
  if (operands.size() < wanted.size() && !wanted[operands.size()].starts_with('[')) {
    fault = replace_all(wanted[operands.size()], "...", "") + " is missing";
  } else if (operands.size() > wanted.size() && command.operands.find("...") == std::string::npos) {
    fault = fmt::format("unexpected '{}'", operands[wanted.size()]);
  } else {
    return;
  }
  throw UserError(fmt::format("{}\nusage: {}\nTry '{} --help' for options and examples.", fault,
                              usage_line(program, command), full_name(program, command)));
}

void guard_files(const Command& command, Arguments& arguments) {
  arguments.guard = std::make_shared<WriteGuard>(arguments.has("force"));
  WriteGuard& guard = *arguments.guard;
  const std::vector<std::string>& operands = arguments.operands;
  for (std::size_t i = 1; i < operands.size(); ++i) guard.reads(operands[i]);
  for (const Option& option : command.options) {
    const bool is_path =
        option.value == "FILE" || option.value == "PATH" || option.value == "SAMPLE";
    if (!is_path || option.writes != Writes::kNothing) continue;
    for (const std::string& value : arguments.all(option.long_name())) guard.reads(value);
  }
  if (command.first_operand != Writes::kNothing) {
    arguments.outputs[""] = guard.claim(command.name, operands.at(0), command.first_operand);
  } else if (!operands.empty()) {
    guard.reads_part_of(operands[0]);
  }
  for (const Option& option : command.options) {
    const std::string name = option.long_name();
    if (option.writes == Writes::kNothing || !arguments.has(name)) continue;
    arguments.outputs[name] = guard.claim("--" + name, *arguments.text(name), option.writes);
  }
}

ExitStatus dispatch(const std::string& program, const std::vector<Command>& commands,
                    std::vector<std::string> words) {
  const std::string first = words.empty() ? "" : words[0];
  if (first == "--man-page" || first == "--bash-completion") {
    fmt::print("{}", (first == "--man-page" ? man_page : bash_completion)(program, commands));
    return ExitStatus::kOk;
  }
  const auto named = [&](const std::string& name) {
    return std::find_if(commands.begin(), commands.end(),
                        [&](const Command& command) { return command.name == name; });
  };
  auto command = first.empty() ? commands.end() : named(first);
  if (command != commands.end()) {
    words.erase(words.begin());
  } else if ((command = named("")) == commands.end()) {
    throw UserError(fmt::format("unknown command '{}'", first));
  }

  Arguments arguments = parse(*command, words);
  if (arguments.has("help")) {
    fmt::print("{}", help_text(program, *command, commands));
    return ExitStatus::kOk;
  }
  if (arguments.has("version")) {
    fmt::print("{} (Gauntlet) {}\n", program, version());
    return ExitStatus::kOk;
  }
  check_operands(program, *command, arguments.operands);
  guard_files(*command, arguments);
  return command->run(arguments);
}

}  // namespace

std::string Option::long_name() const { return name.substr(0, name.find(',')); }

Option output_option(std::string name, std::string value, Writes writes, std::string help) {
  return {std::move(name), std::move(value), std::move(help), false, writes};
}

OutputFile Arguments::output(const std::string& name) const {
  return outputs.contains(name) ? outputs.at(name) : OutputFile();
}

bool Arguments::has(const std::string& name) const { return options.contains(name); }

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? options.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  const std::vector<std::string> values = all(name);
  if (values.empty()) return std::nullopt;
  return values.back();
}

std::optional<Node> Arguments::value(const std::string& name) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  return Node::scalar(*given, {"--" + name});
}

int run_program(const std::string& program, const std::vector<Command>& commands,
                std::vector<std::string> words) {
  ::signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` is then an error that we can report.
  ::signal(SIGCHLD, SIG_DFL);  // If our parent ignored it, we could not wait for children.
  SteadyStreams streams;
  const auto fail = [&](ExitStatus status, const std::string& message) {
    std::fflush(stdout);
    note(program + ": " + message);
    return static_cast<int>(status);
  };
  try {
    const ExitStatus status = dispatch(program, commands, std::move(words));
    streams.finish();
    return static_cast<int>(status);
  } catch (const Interrupted&) {
    return 128 + SIGINT;
  } catch (const UserError& error) {
    return fail(ExitStatus::kBadInput, error.what());
  } catch (const boost::filesystem::filesystem_error& error) {
    const int code = error.code().value();
    const bool bad_path = code == ENOENT || code == EACCES || code == ENOTDIR || code == EEXIST ||
                          code == ENAMETOOLONG || code == ELOOP;
    return fail(bad_path ? ExitStatus::kBadInput : ExitStatus::kFailure,
                fmt::format("cannot use {}: {}", error.path1().string(), error.code().message()));
  } catch (const std::bad_alloc&) {
    return fail(ExitStatus::kFailure, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitStatus::kFailure, error.what());
  }
}

}  // namespace gauntlet
