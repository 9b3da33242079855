// Reads just enough of the class file format (Java Virtual Machine Specification, chapter 4) to
// list a class's methods. Asking the compiled classes is exact for every JVM language, whatever its
// rules for naming them.
#include "core/toolchain/class_file.h"

#include <algorithm>
#include <cstdint>
#include <map>

namespace gauntlet::toolchain {
namespace {

constexpr std::uint32_t kMagic = 0xcafebabe;
constexpr std::uint32_t kStatic = 0x8;

// Big-endian fields. Past the end, all are zero or empty.
class Fields {
 public:
  explicit Fields(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::size_t size) {
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(bytes.size());
    return bytes;
  }

  std::uint32_t number(std::size_t size) {
    std::uint32_t value = 0;
    for (const char byte : take(size)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  void skip_attributes() {
    for (std::uint32_t count = number(2); count > 0; --count) {
      take(2);
      take(number(4));
    }
  }

 private:
  std::string_view rest_;
};

// The texts of the constant pool, by index.
std::map<std::uint32_t, std::string_view> read_texts(Fields& fields) {
  // The size of each kind of constant by its tag; 1, a text, has its own length.
  constexpr std::string_view kSizes = "000448822444400324422";
  std::map<std::uint32_t, std::string_view> texts;
  const std::uint32_t count = fields.number(2);
  for (std::uint32_t index = 1; index < count; ++index) {
    const std::uint32_t tag = fields.number(1);
    if (tag == 1) texts[index] = fields.take(fields.number(2));
    if (tag >= kSizes.size()) return {};
    fields.take(kSizes[tag] - '0');
    if (kSizes[tag] == '8') ++index;  // a long or a double takes two places
  }
  return texts;
}

}  // namespace

MainMethod main_method(std::string_view class_file) {
  Fields fields(class_file);
  if (fields.number(4) != kMagic) return MainMethod::kNone;
  fields.take(4);  // the version
  std::map<std::uint32_t, std::string_view> texts = read_texts(fields);
  fields.take(6);                     // access, this class, superclass
  fields.take(2 * fields.number(2));  // interfaces
  for (std::uint32_t variables = fields.number(2); variables > 0; --variables) {
    fields.take(6);
    fields.skip_attributes();
  }
  MainMethod best = MainMethod::kNone;
  for (std::uint32_t methods = fields.number(2); methods > 0; --methods) {
    const bool is_static = (fields.number(2) & kStatic) != 0;
    const std::string_view name = texts[fields.number(2)];
    const std::string_view type = texts[fields.number(2)];
    fields.skip_attributes();
    const bool takes_arguments = type == "([Ljava/lang/String;)V";
    if (name != "main" || (!takes_arguments && type != "()V")) continue;
    best =
        std::max(best, is_static && takes_arguments ? MainMethod::kClassic : MainMethod::kRelaxed);
  }
  return best;
}

}  // namespace gauntlet::toolchain
