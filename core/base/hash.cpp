#include "core/base/hash.h"

#include <array>

// The EVP interface loads a provider and its configuration first, which costs milliseconds in
// every command; the plain functions run the same code.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include "core/base/files.h"

namespace gauntlet {

struct Hasher::State {
  SHA256_CTX context;
};

Hasher::Hasher() : state_(std::make_unique<State>()) { SHA256_Init(&state_->context); }

Hasher::~Hasher() = default;

void Hasher::add(std::string_view bytes) {
  SHA256_Update(&state_->context, bytes.data(), bytes.size());
}

Digest Hasher::finish() {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> bytes{};
  SHA256_Final(bytes.data(), &state_->context);
  constexpr std::string_view kDigits = "0123456789abcdef";
  Digest digest;
  for (const unsigned char byte : bytes) digest += {kDigits[byte >> 4], kDigits[byte & 15]};
  return digest;
}

Digest hash_bytes(std::string_view bytes) {
  Hasher hasher;
  hasher.add(bytes);
  return hasher.finish();
}

Digest hash_file(const fs::path& file) {
  Hasher hasher;
  read_blocks(file, [&](std::string_view block) { hasher.add(block); });
  return hasher.finish();
}

Digest hash_tree(const fs::path& path) {
  if (!fs::is_directory(path)) return hash_file(path);
  std::vector<std::string> fields;
  for (const fs::path& file : list_files(path)) {
    fields.push_back(file.string().substr(path.size()));
    fields.push_back(hash_file(file));
  }
  return hash_fields(fields);
}

Digest hash_fields(const std::vector<std::string>& fields) {
  Hasher hasher;
  for (const std::string& field : fields) {
    hasher.add(std::to_string(field.size()) + ":");
    hasher.add(field);
  }
  return hasher.finish();
}

}  // namespace gauntlet
