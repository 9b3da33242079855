#include "core/suite/supplied.h"

#include <unistd.h>

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/host/host.h"

namespace gauntlet {
namespace {

// What a file holds of the bytes that Windows adds.
struct Census {
  std::string start;
  std::size_t carriage_returns = 0;
  std::size_t pairs = 0;  // of CR and LF
  bool has_bare_lf = false;
  bool has_later_mark = false;
  bool binary = false;
  char last = '\n';

  void add(std::string_view block) {
    has_later_mark =
        has_later_mark || block.find(kByteOrderMark, start.empty() ? 1 : 0) != block.npos;
    if (start.empty()) start = block.substr(0, 4);
    binary = binary || block.find('\0') != block.npos;
    for (auto at = block.find('\r'); at != block.npos; at = block.find('\r', at + 1)) {
      ++carriage_returns;
    }
    for (auto at = block.find('\n'); at != block.npos && !has_bare_lf;
         at = block.find('\n', at + 1)) {
      has_bare_lf = (at > 0 ? block[at - 1] : last) != '\r';
      ++pairs;
    }
    last = block.back();
  }

  // Cutting the last newline off such a file leaves its CR.
  bool is_crlf_throughout() const {
    return !has_bare_lf && pairs > 0 && carriage_returns == pairs + (last == '\r' ? 1 : 0);
  }
};

Pin adopted(const SuppliedFile& file, Cache& cache) {
  if (file.is_clean()) return file.pin();
  const auto fill = [&](const fs::path& folder) { file.copy_to(folder / "file"); };
  return pin_file(cache.entry("data", file.key(), fill) / "file");
}

}  // namespace

SuppliedFile::SuppliedFile(const fs::path& path, const TestSettings& settings)
    : pin_{path, mark_of(path)} {
  Hasher hasher;
  Census census;
  read_blocks(path, [&](std::string_view block) {
    hasher.add(block);
    census.add(block);
  });
  pin_.digest = hasher.finish();
  if (settings.exact_data) return;
  if (census.binary && has_utf16_mark(census.start)) {
    throw UserError(Position{path.string()}, "the file is UTF-16; save it as UTF-8");
  }
  drops_mark_ = !census.binary && census.start.starts_with(kByteOrderMark);
  drops_cr_ = !census.binary && census.is_crlf_throughout();
  has_own_ = census.has_later_mark || (census.carriage_returns > 0 && !drops_cr_);
}

SuppliedFile SuppliedFile::input_of(const TestSource& test) {
  SuppliedFile input(test.input, test.settings);
  if (!input.is_clean() && !test.answer.empty() &&
      SuppliedFile(test.answer, test.settings).has_own_) {
    input.drops_mark_ = input.drops_cr_ = false;
  }
  return input;
}

Digest SuppliedFile::key() const {
  return is_clean() ? pin_.digest : hash_fields({pin_.digest, "without the bytes of Windows"});
}

Digest SuppliedFile::copy_to(const fs::path& target) const {
  return while_pinned({pin_}, [&] {
    const Fd file = open_for_writing(target);
    Hasher hasher;
    bool at_mark = drops_mark_;
    read_blocks(path(), [&](std::string_view block) {
      std::string bytes(std::exchange(at_mark, false) ? without_byte_order_mark(block) : block);
      if (drops_cr_) std::erase(bytes, '\r');
      hasher.add(bytes);
      write_all(file, bytes, target);
    });
    return hasher.finish();
  });
}

bool lacks_last_newline(const fs::path& file) {
  const auto size = static_cast<off_t>(fs::file_size(file));
  char last = '\n';
  return size > 0 && ::pread(open_for_reading(file).get(), &last, 1, size - 1) == 1 && last != '\n';
}

void complete_from(const TestSource& source, Test& test) {
  test.settings = source.settings;
  for (const GivenFile& file : source.settings.files) test.pins.push_back(pin_file(file.source));
  // A copy differs from its source only by what was dropped.
  const auto was_cleaned = [](const fs::path& from, const fs::path& copy) {
    return !from.empty() && !copy.empty() && from.native() != copy.native() &&
           mark_of(from).size > mark_of(copy).size;
  };
  const bool input = was_cleaned(source.input, test.input);
  const bool answer = was_cleaned(source.answer, test.answer);
  if ((!input && !answer) || source.answer.empty()) return;
  Test raw = test;
  if (input) raw.set_input(pin_file(source.input));
  if (answer) raw.set_answer(pin_file(source.answer));
  test.as_supplied = std::make_shared<const Test>(std::move(raw));
}

std::optional<Suite> suite_in_place(const Problem& problem, Host& host) {
  if (problem.checks_supplied) return std::nullopt;
  Suite suite{.folder = problem.folder};
  std::vector<const TestSource*> sources;
  for (std::size_t index = 0; index < problem.groups.size(); ++index) {
    const Group& group = problem.groups[index];
    if (group.described) return std::nullopt;
    for (const TestSource& test : group.tests) {
      if (test.generator || (test.answer.empty() && problem.checker.needs_answer())) {
        return std::nullopt;
      }
      suite.tests.push_back({.name = group.test_name(test.name), .group = index});
      sources.push_back(&test);
    }
  }
  host.workers.for_each(suite.tests.size(), [&](std::size_t index, Worker&) {
    const TestSource& source = *sources[index];
    Test& test = suite.tests[index];
    test.set_input(adopted(SuppliedFile::input_of(source), host.cache));
    if (!source.answer.empty()) {
      test.set_answer(adopted({source.answer, source.settings}, host.cache));
    }
    complete_from(source, test);
  });
  return suite;
}

}  // namespace gauntlet
