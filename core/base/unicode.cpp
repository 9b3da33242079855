#include "core/base/unicode.h"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace gauntlet {
namespace {

const utf8proc_uint8_t* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// The size of the first character, or a negative number.
utf8proc_ssize_t decode_first(std::string_view text, utf8proc_int32_t& code) {
  return utf8proc_iterate(unsigned_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
}

}  // namespace

Character first_character(std::string_view text) {
  using enum Character::Kind;
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = decode_first(text, code);
  if (size < 0) return {};
  const std::string_view category = utf8proc_category_string(code);
  const bool is_letter = category[0] == 'L' || category[0] == 'M' || category[0] == 'N';
  const bool is_space = category[0] == 'Z' || (code >= '\t' && code <= '\r');
  // A dash may be a minus sign.
  const bool is_punctuation = category[0] == 'P' && category != "Pd";
  return {is_letter        ? kLetter
          : is_space       ? kSpace
          : is_punctuation ? kPunctuation
                           : kOther,
          static_cast<std::size_t>(size)};
}

std::size_t utf8_length(std::string_view text) {
  std::size_t done = 0;
  for (utf8proc_int32_t code = 0; done < text.size();) {
    const utf8proc_ssize_t size = decode_first(text.substr(done), code);
    if (size < 0) break;
    done += size;
  }
  return done;
}

std::string narrowed(std::string_view text) {
  std::string ascii;
  for (std::string_view rest = text; !rest.empty();) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size = decode_first(rest, code);
    if (size > 1 && utf8proc_get_property(code)->decomp_type == UTF8PROC_DECOMP_TYPE_WIDE) {
      utf8proc_decompose_char(code, &code, 1,
                              static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT),
                              nullptr);
    }
    if (size < 0 || code > 0x7f) return std::string(text);
    ascii += static_cast<char>(code);
    rest.remove_prefix(size);
  }
  return ascii;
}

std::string folded(std::string_view text) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(unsigned_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &result,
                   static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(result), size);
}

}  // namespace gauntlet
