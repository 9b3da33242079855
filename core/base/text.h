#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";  // of UTF-8
std::string_view without_byte_order_mark(std::string_view text);
bool has_utf16_mark(std::string_view text);
// Without the mark of UTF-8, and with LF for CRLF or, in a text that has no LF, for CR.
std::string with_plain_lines(std::string text);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
// Whether there are digits and nothing else.
bool is_number(std::string_view text);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);  // ASCII letters only
std::vector<std::string> split(std::string_view text, char separator);
std::vector<std::string> split_words(std::string_view text);
// Lines without their LF or CRLF. A final newline does not start another line.
std::vector<std::string> split_lines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// "1 test", "3 tests".
std::string counted(std::size_t count, std::string_view noun);

// Orders runs of digits by value, so that "2" comes before "10".
bool natural_less(std::string_view a, std::string_view b);

// "; did you mean 'max'?" if a candidate is close to `word`, otherwise "; expected one of ...".
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

// Valid UTF-8 that cannot drive a terminal: control characters other than newline and tab,
// direction overrides and stray bytes become escapes such as \r and \x1b.
std::string printable(std::string_view text);
// As printable(), on one line, and cut with "..." after `most` characters.
std::string printable_line(std::string_view text, std::size_t most = 200);

// `word` as it has to be typed in a POSIX shell, for commands that we show.
std::string shell_quoted(std::string_view word);

}  // namespace gauntlet
