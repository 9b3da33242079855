#include "core/dataset/packed_tests.h"

#include <zlib.h>

#include <array>
#include <memory>

#include <openssl/evp.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

// It may end with a zero or two for the padding.
std::string from_base64(std::string_view text) {
  std::string bytes(text.size() / 4 * 3 + 3, '\0');
  const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                   reinterpret_cast<const unsigned char*>(text.data()),
                                   static_cast<int>(text.size()));
  if (size < 0) throw UserError("the tests are neither JSON nor base64");
  bytes.resize(size);
  return bytes;
}

std::string inflated(std::string bytes, Bytes most) {
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size())};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  std::string out;
  std::array<char, 1 << 16> block{};
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) throw UserError("the packed tests are damaged");
    out.append(block.data(), block.size() - stream.avail_out);
    if (out.size() > most.count) {
      throw UserError("unpacked, the tests are larger than the limit of " + to_string(most));
    }
  }
  return out;
}

// The opcodes are those of Python's pickletools.
std::string_view pickled_string(std::string_view pickle) {
  const auto take = [&](std::uint64_t count) {
    if (count > pickle.size()) throw UserError("the packed tests are cut short");
    const std::string_view taken = pickle.substr(0, count);
    pickle.remove_prefix(count);
    return taken;
  };
  // An opcode's argument, which is little-endian.
  const auto argument = [&](char opcode, std::size_t size) -> std::optional<std::uint64_t> {
    if (!pickle.starts_with(opcode)) return std::nullopt;
    const std::string_view bytes = take(1 + size);
    std::uint64_t value = 0;
    for (std::size_t i = size; i > 0; --i)
      value = value << 8 | static_cast<unsigned char>(bytes[i]);
    return value;
  };
  argument('\x80', 1);                                   // PROTO
  argument('\x95', 8);                                   // FRAME
  std::optional<std::uint64_t> size = argument('X', 4);  // BINUNICODE
  if (!size) size = argument('\x8c', 1);                 // SHORT_BINUNICODE
  const std::string_view text = take(size.value_or(0));
  argument('\x95', 8);                         // FRAME
  if (!argument('\x94', 0)) argument('q', 1);  // MEMOIZE or BINPUT
  if (size && pickle == ".") return text;
  throw UserError("the packed tests are a pickle of more than a string, and no pickle is ever run");
}

}  // namespace

std::string unpack_tests(std::string_view base64, Bytes most) {
  std::string pickle = inflated(from_base64(trim(base64)), most);
  const std::string_view text = pickled_string(pickle);
  const std::size_t start = text.data() - pickle.data();
  pickle.resize(start + text.size());
  pickle.erase(0, start);
  return pickle;
}

}  // namespace gauntlet
