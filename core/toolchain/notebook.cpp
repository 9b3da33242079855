#include "core/toolchain/notebook.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

// Follows Python's strings and brackets, since a % or ! inside them starts no command.
class Statements {
 public:
  bool at_start() const { return depth_ <= 0 && quote_.empty() && !continued_; }

  void add(std::string_view line) {
    continued_ = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::string_view rest = line.substr(i);
      if (rest[0] == '\\') {
        continued_ = ++i == line.size();
      } else if (!quote_.empty()) {
        if (!rest.starts_with(quote_)) continue;
        i += std::exchange(quote_, {}).size() - 1;
      } else if (rest[0] == '"' || rest[0] == '\'') {
        quote_.assign(rest.starts_with(std::string(3, rest[0])) ? 3 : 1, rest[0]);
        i += quote_.size() - 1;
      } else if (rest[0] == '#') {
        break;
      } else if (std::string_view("([{").find(rest[0]) != rest.npos) {
        ++depth_;
      } else if (std::string_view(")]}").find(rest[0]) != rest.npos) {
        --depth_;
      }
    }
    if (quote_.size() == 1 && !continued_) quote_.clear();
  }

 private:
  long depth_ = 0;
  std::string quote_;
  bool continued_ = false;
};

// A magic, a shell command or a call for help.
bool is_command(std::string_view text) {
  return text.starts_with('%') || text.starts_with('!') || text.starts_with('?') ||
         (text.ends_with('?') && text.find_first_of("#'\"") == text.npos);
}

std::string cell_code(const std::string& source, bool prints_displays) {
  // Any other cell magic, such as %%bash or %%writefile, takes the cell for something else.
  const std::string_view opening = trim(source);
  if (opening.starts_with("%%") && !opening.starts_with("%%time") &&
      !opening.starts_with("%%capture")) {
    return "";
  }
  std::string code;
  Statements statements;
  // As IPython does, the first line's indentation is taken off all of them.
  const std::string_view before(source.data(),
                                opening.empty() ? 0 : opening.data() - source.data());
  const std::string_view margin = before.substr(before.rfind('\n') + 1);
  for (std::string line : split_lines(source)) {
    if (line.starts_with(margin)) line.erase(0, margin.size());
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    const std::string_view text = std::string_view(line).substr(indent);
    if (statements.at_start() && text.starts_with("%time ")) {
      line.erase(indent, line.find_first_not_of(' ', indent + 5) - indent);
    } else if (statements.at_start() && prints_displays && text.starts_with("display(")) {
      line.replace(indent, text.find('('), "print");
    } else if (statements.at_start() && is_command(trim(text))) {
      line.insert(indent, indent > 0 ? "pass  # " : "# ");
    }
    statements.add(line);
    code += line + "\n";
  }
  return code;
}

}  // namespace

std::string notebook_code(const std::string& name, const std::string& content) {
  using nlohmann::json;
  try {
    const json notebook = json::parse(content);
    const std::string language =
        notebook.value(json::json_pointer("/metadata/kernelspec/language"), "python");
    if (!lower_case(language).starts_with("python")) {
      throw Unbuildable(fmt::format("{} is a notebook in {}; only those in Python are run", name,
                                    printable_line(language)));
    }
    const bool prints_displays = content.find("def display(") == content.npos;
    std::string code;
    for (const json& cell : notebook.at("cells")) {
      if (cell.at("cell_type") != "code") continue;
      const json& source = cell.at("source");
      code += cell_code(source.is_array() ? join(source.get<std::vector<std::string>>(), "")
                                          : source.get<std::string>(),
                        prints_displays);
    }
    return code;
  } catch (const json::exception&) {
    throw Rejected(name + " is damaged, or not a Jupyter notebook of format 4");
  }
}

void convert_notebooks(std::map<std::string, std::string>& files,
                       const std::function<bool(const std::string&)>& is_program) {
  std::map<std::string, std::string> notebooks;
  for (const auto& [name, content] : files) {
    if (extension_of(name) == kNotebookExtension) notebooks.emplace(name, content);
  }
  if (notebooks.empty()) return;
  std::erase_if(files, [&](const auto& file) { return notebooks.contains(file.first); });
  std::vector<fs::path> programs;
  for (const auto& file : files) {
    if (is_program(file.first)) programs.emplace_back(file.first);
  }
  bool any = false;  // an empty notebook counts only if all are
  for (const auto& [name, content] : notebooks) {
    std::string code;
    try {
      code = notebook_code(name, content);
    } catch (const std::runtime_error&) {
      if (programs.empty()) throw;
    }
    if (trim(code).empty() && (any || name != notebooks.rbegin()->first)) continue;
    any = true;
    const std::set<std::string> imported = imported_words(code);
    if (std::ranges::all_of(programs, [&](const fs::path& program) {
          const std::string& text = files.at(program.string());
          return program.extension() == ".py" && imported.contains(program.stem().string()) &&
                 text.find("\nprint(") == text.npos && !all_words(text).contains("__main__");
        })) {
      files.emplace(fs::path(name).replace_extension(".py").string(), std::move(code));
    }
  }
}

}  // namespace gauntlet::toolchain
