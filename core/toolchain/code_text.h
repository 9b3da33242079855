#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// The little that a build has to learn from a source's text, without parsing it.
namespace gauntlet::toolchain {

// The words of a "#!" line: {"/usr/bin/env", "python3"}. Empty if the text has none.
std::vector<std::string> shebang(std::string_view text);
// The same without a leading "env" and its options.
std::vector<std::string> shebang_command(std::string_view text);

// The following expect comments and strings as in C.

// The text with a '?' for each byte of a comment that is not ASCII, and for a backslash after one.
std::string with_ascii_comments(std::string_view text);
// The words outside comments and strings.
std::set<std::string> code_words(std::string_view text);
// Whether a function named main is defined outside all braces.
bool defines_main(std::string_view text);
// The name of a Java file's public class, interface, enum or record.
std::optional<std::string> public_type(std::string_view text);
// The first #include, with its brackets or quotes, if nothing before it could change what a system
// header means: only comments, "#pragma once", and a driver's "#define PROBLEM". Else empty.
std::string opening_include(std::string_view text);
// The file names, without folders, in `#include "..."` lines.
std::set<std::string> included_files(std::string_view text);
// The names that `__has_include` asks about.
std::set<std::string> optional_headers(std::string_view text);

// Whether the next argument names a header that is read before the source, as after "-include".
bool forces_a_header(std::string_view flag);

// The following suit any language.

std::set<std::string> all_words(std::string_view text);
// The first word of a file's name: "yaml" of "yaml.cpython-311.so" and of "@yaml".
std::string first_word(std::string_view name);
// The words of statements that import, require or source something.
std::set<std::string> imported_words(std::string_view text);

}  // namespace gauntlet::toolchain
