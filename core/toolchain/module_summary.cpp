// A small module is read whole. In a large package, following every import would lead from its
// tests and optional parts to everything that is installed, so only the files that its own imports
// lead to are read, and only their lines that are not indented. What takes long to read is kept in
// the cache under the module's stamps.
#include <algorithm>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/cache/cache.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/libraries.h"
#include "core/toolchain/paths.h"
#include "core/toolchain/recognise.h"

namespace gauntlet::toolchain {
namespace {

constexpr std::size_t kMostInSmallModule = 200;
constexpr std::uint64_t kQuickToRead = 128 << 10;
constexpr std::size_t kMostRead = 4 << 20;
constexpr std::uint64_t kMostHashed = 64 << 20;

std::string text_if_readable(const std::string& file, std::size_t most) {
  try {
    return read_file(file, most);
  } catch (const UserError&) {
    return "";
  }
}

std::string outer_lines(std::string_view text) {
  std::string outer;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    end = std::min(text.find('\n', start), text.size() - 1) + 1;
    if (text[start] != ' ' && text[start] != '\t') outer += text.substr(start, end - start);
  }
  return outer;
}

}  // namespace

void Libraries::Summary::add_text(std::string_view text, Naming naming) {
  for (std::string& path : paths_in_text(text)) paths.insert(std::move(path));
  for (std::string& name : shared_objects_in(text)) shared_objects.insert(std::move(name));
  if (naming == Naming::kNone || text.find('\0') != text.npos) return;
  words.merge(naming == Naming::kWords ? all_words(text) : imported_words(text));
}

Libraries::Summary Libraries::read_small(const Tree& tree, const std::string& module,
                                         const Language& language, bool hashed) {
  Summary summary;
  Words contents;
  for (const std::string& file : tree.files) {
    if (!stamps_.of(file).is_file()) continue;
    if (hashed && tree.size <= kMostHashed) {
      append(contents, {file.substr(module.size()),
                        stamps_.state(static_cast<char>(Watch::kContents) + file)});
    }
    const std::string head = text_if_readable(file, 256);
    if (is_elf(head)) {
      const Linkage linkage = read_linkage(file);
      for (const std::string& name : linkage.needed) {
        summary.shared_objects.insert(name);
        for (const std::string& folder : linkage.folders) {
          summary.shared_objects.insert(folder + "/" + name);
        }
      }
    } else if ((language.compiles(file) || file == module) && head.find('\0') == head.npos) {
      summary.add_text(text_if_readable(file, kMostRead), language.libraries.naming);
    }
  }
  if (!contents.empty()) summary.contents = hash_fields(contents);
  return summary;
}

Libraries::Summary Libraries::read_large(const Tree& tree, const std::string& module,
                                         const Language& language) {
  Summary summary;
  if (language.libraries.naming != Naming::kImports) return summary;
  std::set<std::string> reached = {
      "__init__", "index", "lib", "src", "dist", first_word(fs::path(module).filename().string())};
  Words unread = tree.files;
  const auto read_if_reached = [&](const std::string& file) {
    if (!language.compiles(file)) return true;
    for (const std::string& part : split(std::string_view(file).substr(module.size() + 1), '/')) {
      if (!reached.contains(first_word(part))) return false;
    }
    const std::string text = stamps_.of(file).is_file() ? text_if_readable(file, kMostRead) : "";
    for (const std::string& word : imported_words(outer_lines(text))) {
      reached.insert(word);
      summary.words.insert(word);
    }
    return true;
  };
  while (std::erase_if(unread, read_if_reached) > 0) continue;
  return summary;
}

const Libraries::Summary& Libraries::summary_of(const std::string& module, const Language& language,
                                                bool hashed) {
  const Tree& tree = stamps_.tree(module);
  const Digest key = hash_fields({"module 1", tree.digest, hash_fields(language.extensions),
                                  hash_fields(language.also_compiles), hashed ? "hashed" : "",
                                  std::to_string(static_cast<int>(language.libraries.naming))});
  if (const auto known = summaries_.find(key); known != summaries_.end()) return known->second;
  const auto read = [&] {
    return tree.files.size() <= kMostInSmallModule ? read_small(tree, module, language, hashed)
                                                   : read_large(tree, module, language);
  };
  if (tree.size <= kQuickToRead) return summaries_[key] = read();

  Summary summary;
  const auto parts = [](Summary& of) {
    return std::map<std::string, std::set<std::string>*>{
        {"words", &of.words}, {"paths", &of.paths}, {"objects", &of.shared_objects}};
  };
  const fs::path entry = cache_.entry("modules", key, [&](const fs::path& folder) {
    Summary found = read();
    write_file(folder / "contents", found.contents);
    for (const auto& [name, part] : parts(found)) {
      write_file(folder / name, join({part->begin(), part->end()}, "\n"));
    }
  });
  summary.contents = read_file(entry / "contents");
  for (const auto& [name, part] : parts(summary)) {
    for (std::string& line : split_lines(read_file(entry / name))) part->insert(std::move(line));
  }
  return summaries_[key] = std::move(summary);
}

}  // namespace gauntlet::toolchain
