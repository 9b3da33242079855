#include "core/suite/supplied.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/host/host.h"

namespace gauntlet {
namespace {

void adopt(const SuppliedFile& file, Cache& cache, fs::path& path, Digest& digest) {
  path = file.path();
  digest = file.key();
  if (file.is_clean()) return;
  path = cache.entry("data", file.key(), [&](const fs::path& folder) {
    file.copy_to(folder / "file");
  }) / "file";
  digest = hash_file(path);
}

}  // namespace

SuppliedFile::SuppliedFile(fs::path path, Role role, const TestSettings& settings)
    : path_(std::move(path)), role_(role) {
  Hasher hasher;
  std::string start;
  char last = '\n';
  bool has_crlf = false;
  bool has_lf = false;
  bool has_cr = false;
  bool binary = false;
  read_blocks(path_, [&](std::string_view block) {
    hasher.add(block);
    if (start.empty()) start = block.substr(0, 4);
    has_crlf = has_crlf || (last == '\r' && block[0] == '\n') || block.find("\r\n") != block.npos;
    has_lf = has_lf || block.find('\n') != block.npos;
    has_cr = has_cr || (!has_lf && block.find('\r') != block.npos);
    binary = binary || block.find('\0') != block.npos;
    last = block.back();
  });
  key_ = hasher.finish();
  if (settings.exact_data) return;
  if (binary && has_utf16_mark(start)) {
    throw UserError(Position{path_.string()}, "the file is UTF-16; save it as UTF-8");
  }
  const bool unfinished = role == Role::kInput && last != '\n';
  cr_alone_ = has_cr && !has_lf;
  clean_ = binary || !(has_crlf || cr_alone_ || unfinished || start.starts_with(kByteOrderMark));
  if (!clean_)
    key_ = hash_fields({key_, role == Role::kInput ? "input" : "answer", cr_alone_ ? "cr" : ""});
}

Digest SuppliedFile::copy_to(const fs::path& target) const {
  const Fd file = open_for_writing(target);
  Hasher hasher;
  char last = '\n';
  const auto write = [&](std::string_view bytes) {
    hasher.add(bytes);
    write_all(file, bytes, target);
    if (!bytes.empty()) last = bytes.back();
  };
  bool first = true;
  std::string held;  // a CR at the end of a block, whose LF may start the next
  read_blocks(path_, [&](std::string_view block) {
    if (clean_) return write(block);
    if (std::exchange(first, false)) block = without_byte_order_mark(block);
    std::string text =
        replace_all(std::exchange(held, "").append(block), cr_alone_ ? "\r" : "\r\n", "\n");
    if (text.ends_with('\r')) {
      text.pop_back();
      held = "\r";
    }
    write(text);
  });
  if (!clean_ && last != '\n' && (role_ == Role::kInput || !held.empty())) write("\n");
  return hasher.finish();
}

std::optional<Suite> suite_in_place(const Problem& problem, Host& host) {
  if (problem.checks_supplied) return std::nullopt;
  Suite suite{.folder = problem.folder};
  for (std::size_t index = 0; index < problem.groups.size(); ++index) {
    const Group& group = problem.groups[index];
    if (group.described) return std::nullopt;
    for (const TestSource& test : group.tests) {
      if (test.generator || (test.answer.empty() && problem.checker.needs_answer())) {
        return std::nullopt;
      }
      suite.tests.push_back({.name = group.test_name(test.name),
                             .group = index,
                             .input = test.input,
                             .answer = test.answer,
                             .settings = test.settings});
    }
  }
  host.workers.for_each(suite.tests.size(), [&](std::size_t index, Worker&) {
    Test& test = suite.tests[index];
    adopt({test.input, SuppliedFile::Role::kInput, test.settings}, host.cache, test.input,
          test.input_digest);
    if (test.answer.empty()) return;
    adopt({test.answer, SuppliedFile::Role::kAnswer, test.settings}, host.cache, test.answer,
          test.answer_digest);
  });
  return suite;
}

}  // namespace gauntlet
