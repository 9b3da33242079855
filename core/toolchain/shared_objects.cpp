#include "core/toolchain/shared_objects.h"

#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/recognise.h"

namespace gauntlet::toolchain {
namespace {

// As many of `count` records as the file has at `offset`.
template <typename Record>
std::vector<Record> read_records(const Fd& file, std::uint64_t offset, std::uint64_t count) {
  constexpr std::uint64_t kMost = 1024;
  std::vector<Record> records(std::min(count, kMost));
  const ssize_t size = ::pread(file.get(), records.data(), records.size() * sizeof(Record),
                               static_cast<off_t>(offset));
  records.resize(size > 0 ? size / sizeof(Record) : 0);
  return records;
}

}  // namespace

Linkage read_linkage(const std::string& file) {
  const Fd fd(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const std::vector<Elf64_Ehdr> header = read_records<Elf64_Ehdr>(fd, 0, 1);
  if (header.empty() || header[0].e_ident[EI_CLASS] != ELFCLASS64 ||
      !is_elf(std::string(header[0].e_ident, header[0].e_ident + SELFMAG))) {
    return {};
  }
  const auto segments = read_records<Elf64_Phdr>(fd, header[0].e_phoff, header[0].e_phnum);
  std::vector<Elf64_Dyn> entries;
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type != PT_DYNAMIC) continue;
    entries = read_records<Elf64_Dyn>(fd, segment.p_offset, segment.p_filesz / sizeof(Elf64_Dyn));
  }
  const auto table = std::find_if(entries.begin(), entries.end(),
                                  [](const Elf64_Dyn& entry) { return entry.d_tag == DT_STRTAB; });
  if (table == entries.end()) return {};
  std::uint64_t strings = 0;
  for (const Elf64_Phdr& segment : segments) {
    const std::uint64_t within = table->d_un.d_ptr - segment.p_vaddr;
    if (segment.p_type == PT_LOAD && within < segment.p_filesz) strings = segment.p_offset + within;
  }

  Linkage linkage;
  const std::string origin = fs::path(file).parent_path().string();
  for (const Elf64_Dyn& entry : entries) {
    if (entry.d_tag != DT_NEEDED && entry.d_tag != DT_RUNPATH && entry.d_tag != DT_RPATH) continue;
    const std::vector<char> bytes = read_records<char>(fd, strings + entry.d_un.d_val, UINT64_MAX);
    const std::string text = replace_all(
        replace_all(std::string(bytes.begin(), std::find(bytes.begin(), bytes.end(), '\0')),
                    "${ORIGIN}", origin),
        "$ORIGIN", origin);
    if (entry.d_tag == DT_NEEDED) {
      linkage.needed.push_back(text);
    } else {
      append(linkage.folders, split(text, ':'));
    }
  }
  return linkage;
}

Words loader_folders() {
  std::set<std::string, std::less<>> folders = {"/usr/lib", "/usr/lib64", "/usr/local/lib"};
  // Whatever its version, the loader's cache ends with the libraries' paths as C strings.
  const char* index = "/etc/ld.so.cache";
  const std::string cache = ::access(index, R_OK) == 0 ? read_file(index) : "";
  constexpr std::string_view kStart("\0/", 2);
  for (std::size_t at = 0; (at = cache.find(kStart, at)) != cache.npos;) {
    const std::string_view path = cache.c_str() + ++at;
    const std::string_view folder = path.substr(0, path.rfind('/'));
    if (path.find(".so") != path.npos && !folders.contains(folder)) folders.emplace(folder);
  }
  return {folders.begin(), folders.end()};
}

Words shared_objects_in(std::string_view text) {
  const auto is_part = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '.' || c == '_' || c == '-' ||
           c == '+';
  };
  Words names;
  for (std::size_t end = 0; (end = text.find(".so", end)) != text.npos;) {
    std::size_t start = end;
    while (start > 0 && is_part(text[start - 1])) --start;
    while (end < text.size() && is_part(text[end])) ++end;
    if (text.substr(start).starts_with("lib")) names.emplace_back(text.substr(start, end - start));
  }
  return names;
}

}  // namespace gauntlet::toolchain
