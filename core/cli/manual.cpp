#include "core/cli/manual.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/base/install.h"
#include "core/base/text.h"
#include "core/load/bundled.h"

namespace gauntlet {
namespace {

constexpr std::size_t kWidth = 80;
constexpr std::size_t kHelpColumn = 24;
constexpr std::string_view kExitStatus =
    "0 all is as it should be; 1 a finding, such as a rejected submission; 2 wrong usage or a bad "
    "problem; 3 the tool itself failed.";

// Words filled into lines. The first line starts with `head`, and all text at column `indent`.
std::string filled(std::string head, std::string_view text, std::size_t indent) {
  std::string result;
  std::string line = std::move(head);
  if (!line.empty() && line.size() + 2 > indent) result = std::exchange(line, "") + "\n";
  line.resize(indent, ' ');
  for (const std::string& word : split_words(text)) {
    if (line.size() > indent && line.size() + 1 + word.size() > kWidth) {
      result += std::exchange(line, std::string(indent, ' ')) + "\n";
    }
    line += (line.size() > indent ? " " : "") + word;
  }
  return result + line + "\n";
}

std::vector<std::string> paragraphs(const std::string& text) {
  std::vector<std::string> found = split(replace_all(text, "\n\n", "\f"), '\f');
  std::erase(found, "");
  return found;
}

std::string spelling(const Option& option) {
  const std::vector<std::string> names = split(option.name, ',');
  return (names.size() > 1 ? "-" + names[1] + ", --" : "--") + names[0] +
         (option.value.empty() ? "" : " " + option.value);
}

std::string sentence(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] -= 'a' - 'A';
  return text.ends_with('.') || text.ends_with('?') ? text : text + ".";
}

std::string roff(const std::string& text) {
  const std::string escaped = replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
  return "\\&" + replace_all(replace_all(escaped, "'", "\\(aq"), "\n", "\n\\&") + "\n";
}

std::string man_section(const std::string& program, const Command& command) {
  std::string page = ".SS " + full_name(program, command) + "\n" + roff(sentence(command.summary));
  for (const std::string& paragraph : paragraphs(command.details))
    page += ".PP\n" + roff(paragraph);
  for (const Option& option : command.options) {
    page += ".TP\n.B " + roff(spelling(option)) + roff(option.help);
  }
  return page + ".PP\nExamples:\n.RS\n.EX\n" + roff(join(command.examples, "\n")) + ".EE\n.RE\n";
}

}  // namespace

std::vector<Option> with_standard_options(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back({"help,h", "", "show this help"});
  options.push_back({"version", "", "show the version"});
  return options;
}

std::string full_name(const std::string& program, const Command& command) {
  return command.name.empty() ? program : program + " " + command.name;
}

std::string usage_line(const std::string& program, const Command& command) {
  return full_name(program, command) + (command.operands.empty() ? "" : " ") + command.operands +
         " [OPTION...]";
}

std::string help_text(const std::string& program, const Command& command,
                      const std::vector<Command>& commands) {
  std::string text = "usage: " + usage_line(program, command) + "\n\n";
  text += filled("", sentence(command.summary), 0);
  for (const std::string& paragraph : paragraphs(command.details)) {
    text += "\n" + filled("", paragraph, 0);
  }
  if (command.name.empty() && commands.size() > 1) {
    text += "\nOther commands, each with its own --help:\n";
    for (const Command& other : commands) {
      if (other.name.empty()) continue;
      text += filled("  " + full_name(program, other), other.summary, kHelpColumn);
    }
  }
  text += "\nOptions:\n";
  for (const Option& option : with_standard_options(command)) {
    text += filled("  " + spelling(option), option.help, kHelpColumn);
  }
  text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + "\n";
  return text + "\n" + filled("", "Exit status: " + std::string(kExitStatus), 0);
}

std::string man_page(const std::string& program, const std::vector<Command>& commands) {
  std::vector<Command> sorted = commands;
  std::sort(sorted.begin(), sorted.end(),
            [](const Command& a, const Command& b) { return a.name < b.name; });
  std::string page = fmt::format(".TH {0} 1 \"\" \"Gauntlet {1}\"\n.SH NAME\n{0} \\- {2}", program,
                                 version(), roff(sorted.at(0).summary));
  page += ".SH SYNOPSIS\n.nf\n";
  for (const Command& command : sorted) page += roff(usage_line(program, command));
  page += ".fi\n.SH DESCRIPTION\n";
  for (const Command& command : sorted) page += man_section(program, command);
  return page + ".SH EXIT STATUS\n" + roff(std::string(kExitStatus)) +
         ".SH SEE ALSO\n.BR gen (1),\n.BR solve (1),\n.BR judge (1)\n";
}

std::string bash_completion(const std::string& program, const std::vector<Command>& commands) {
  std::vector<std::string> subcommands;
  std::string cases;
  std::string main_case;
  for (const Command& command : commands) {
    std::vector<std::string> options;
    for (const Option& option : with_standard_options(command)) {
      options.push_back("--" + option.long_name());
    }
    const bool is_main = command.name.empty();
    (is_main ? main_case : cases) +=
        fmt::format("    {}) words='{}' ;;\n", is_main ? "*" : command.name, join(options, " "));
    if (!is_main) subcommands.push_back(command.name);
  }
  return fmt::format(R"(_gauntlet_{0}() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words
  case ${{COMP_WORDS[1]}} in
{1}{2}  esac
  if [[ $typed != -* ]]; then
    words=
    if ((COMP_CWORD == 1)); then
      words='{3} {4}'
    elif [[ $COMP_CWORD == 2 && ' {3} ' == *" ${{COMP_WORDS[1]}} "* ]]; then
      words='{4}'
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed"; compgen -f -- "$typed")
}}
complete -o filenames -F _gauntlet_{0} {0}
)",
                     program, cases, main_case, join(subcommands, " "),
                     join(bundled_problems(), " "));
}

}  // namespace gauntlet
