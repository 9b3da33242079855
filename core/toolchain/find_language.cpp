#include "core/toolchain/find_language.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/toolchain/code_text.h"
#include "core/toolchain/recognise.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

// What speaks for a language being that of a folder, strongest first.
struct Claim {
  bool is_source = false;  // rather than a ready executable left beside the sources
  bool is_primary = false;
  bool has_entry = false;
  bool has_main = false;
  std::size_t files = 0;

  auto operator<=>(const Claim&) const = default;
};

const Language* detect(const Gatherer::Files& files, const Source& source,
                       const Languages& languages) {
  std::map<const Language*, Claim> claims;
  for (const auto& [name, content] : files) {
    const Language* language = recognise(languages, name, content, source.capital_c_is_cpp);
    if (language == nullptr) continue;
    if (name == source.entry) return language;
    const bool plain = language->syntax == Syntax::kPlain;
    const bool has_main =
        language->syntax == Syntax::kJava || (!plain && files.size() > 1 && defines_main(content));
    Claim& claim = claims[language];
    claim.is_source = !language->is_executable();
    claim.is_primary = !language->auxiliary;
    claim.has_entry |= contains(language->entries, fs::path(name).stem().string());
    claim.has_main |= has_main;
    ++claim.files;
  }
  if (claims.empty()) return nullptr;
  auto best = std::max_element(claims.begin(), claims.end(),
                               [](const auto& a, const auto& b) { return a.second < b.second; });
  for (auto other = claims.begin(); other != claims.end(); ++other) {
    // C++ also compiles the C files beside it.
    if (other->first->syntax == Syntax::kC && !best->first->extensions.empty() &&
        contains(other->first->also_compiles, best->first->extensions[0])) {
      return other->first;
    }
  }
  for (const auto& [language, claim] : claims) {
    if (language == best->first || claim != best->second) continue;
    throw Rejected(
        fmt::format("the folder holds both {} and {} programs; hand in one, or name its "
                    "main file 'main'",
                    best->first->title, language->title));
  }
  return best->first;
}

}  // namespace

const Language& find_language(const Gatherer::Files& files, const Source& source,
                              const Languages& languages) {
  const std::string advice = "; a language can be added in a languages.yaml given with --languages";
  const Language* language =
      source.language.empty() ? detect(files, source, languages) : languages.named(source.language);
  if (language == nullptr && !source.language.empty()) {
    throw Unbuildable(fmt::format("no language named '{}' is set up{}", source.language, advice));
  }
  if (language == nullptr && files.size() == 1 && files.begin()->second.starts_with("MZ")) {
    throw Rejected("this is a Windows program; hand in its source");
  }
  if (language == nullptr) {
    throw Rejected(fs::is_directory(source.path)
                       ? "the folder holds no source file or executable"
                       : "this is neither a source file with a known extension nor an executable");
  }
  if (language->run.empty() && !language->is_executable()) {
    const auto file = std::find_if(files.begin(), files.end(),
                                   [&](const auto& f) { return language->compiles(f.first); });
    throw Unbuildable(fmt::format("no language is set up for {}{}",
                                  file != files.end() ? file->first : language->name, advice));
  }
  return *language;
}

}  // namespace gauntlet::toolchain
