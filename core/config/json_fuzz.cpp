#include <cstdint>

#include "core/base/error.h"
#include "core/config/json.h"

namespace {

void walk(const gauntlet::Json& value) {
  using gauntlet::Json;
  if (value.kind() == Json::Kind::kNumber) value.number();
  if (value.kind() == Json::Kind::kString) gauntlet::json_quoted(value.text());
  if (value.kind() == Json::Kind::kList) {
    for (const Json& item : value.items()) walk(item);
  }
  if (value.kind() != Json::Kind::kObject) return;
  const gauntlet::JsonObject object(value);
  for (const auto& member : object.members()) walk(member.second);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    walk(gauntlet::Json::parse(std::string_view(reinterpret_cast<const char*>(data), size)));
  } catch (const gauntlet::UserError&) {
    return 0;
  }
  return 0;
}
