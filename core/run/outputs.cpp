#include "core/run/outputs.h"

#include <algorithm>
#include <cctype>

#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

constexpr const char* kOutputsLanguage = "outputs";

// A link could lead to the answers.
std::vector<fs::path> output_files(const fs::path& path) {
  std::vector<fs::path> files = fs::is_directory(path) ? list_files(path) : std::vector{path};
  std::erase_if(files, [&](const fs::path& file) {
    return !is_named_as_output(file) || (file != path && fs::is_symlink(file));
  });
  return files;
}

// The runs of letters and of digits that tell one test from another: {"3"} of "output_003.txt".
std::vector<std::string> telling_words(std::string_view name) {
  std::string spaced;
  for (const char c : lower_case(name)) {
    if (!spaced.empty() && is_digit(c) != is_digit(spaced.back())) spaced += ' ';
    spaced += std::ispunct(static_cast<unsigned char>(c)) != 0 ? ' ' : c;
  }
  std::vector<std::string> words = split_words(spaced);
  std::erase_if(words, [](const std::string& word) {
    return word == "output" || word == "out" || word == "ans" || word == "txt" || word == "input";
  });
  for (std::string& word : words) word.erase(0, word.find_first_not_of('0'));
  return words;
}

}  // namespace

bool is_named_as_output(const fs::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".txt") return std::ranges::any_of(file.stem().string(), is_digit);
  return (extension == ".out" || extension == ".ans") && file.filename() != "a.out";
}

std::optional<Program> ready_outputs(const fs::path& path) {
  std::vector<std::string> fields;
  for (const fs::path& file : output_files(path)) {
    fields.insert(fields.end(), {file.lexically_relative(path).string(), file.filename().string(),
                                 hash_file(file)});
  }
  if (fields.empty()) return std::nullopt;
  const Digest key = hash_fields(fields);
  return Program{.key = key, .sources = key, .language = kOutputsLanguage, .folder = path};
}

bool is_ready_outputs(const Program& program) { return program.language == kOutputsLanguage; }

fs::path ready_output_for(const Program& outputs, const std::string& test) {
  const std::vector<std::string> whole = telling_words(test);
  const std::vector<std::string> own = telling_words(fs::path(test).filename().string());
  fs::path found;
  for (const fs::path& file : output_files(outputs.folder)) {
    const std::vector<std::string> words = telling_words(file.filename().string());
    if (words == whole ||
        telling_words(file.lexically_relative(outputs.folder).string()) == whole) {
      return file;
    }
    if (words == own && found.empty()) found = file;
  }
  return found;
}

}  // namespace gauntlet
