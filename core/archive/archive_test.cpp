#include "core/archive/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/base/files.h"

namespace gauntlet {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct Entry {
  std::string name;
  std::string content;  // or a link's target
  mode_t mode = AE_IFREG | 0644;
  bool hard_link = false;
};

Entry link(std::string name, std::string target) {
  return {std::move(name), std::move(target), AE_IFLNK | 0777};
}

class ArchiveTest : public testing::Test {
 protected:
  // In this "C" locale, names are stored as they are and without the UTF-8 flag.
  fs::path make(const std::string& name, const std::vector<Entry>& entries) const {
    fs::path file = root_.path() / name;
    archive* writer = archive_write_new();
    archive_write_set_format_filter_by_ext(writer, name.c_str());
    archive_write_open_filename(writer, file.c_str());
    for (const Entry& entry : entries) {
      archive_entry* header = archive_entry_new();
      const bool regular = S_ISREG(entry.mode) && !entry.hard_link;
      archive_entry_set_pathname(header, entry.name.c_str());
      archive_entry_set_mode(header, entry.mode);
      archive_entry_set_size(header, regular ? entry.content.size() : 0);
      if (S_ISLNK(entry.mode)) archive_entry_set_symlink(header, entry.content.c_str());
      if (entry.hard_link) archive_entry_set_hardlink(header, entry.content.c_str());
      archive_write_header(writer, header);
      if (regular) archive_write_data(writer, entry.content.data(), entry.content.size());
      archive_entry_free(header);
    }
    archive_write_free(writer);
    return file;
  }

  void expect_refused(const fs::path& file, const std::string& words,
                      const UnpackOptions& options = {}) const {
    fs::remove_all(out_);
    EXPECT_THAT([&] { unpack(file, out_, options); }, ThrowsMessage<UserError>(HasSubstr(words)));
  }

  TempDir root_;
  const fs::path out_ = root_.path() / "out";
};

TEST_F(ArchiveTest, KnowsArchivesByName) {
  for (const char* name : {"hw.zip", "hw.ZIP", "hw.tar.gz", "hw.tgz", "hw.tar-1.gz", "hw.7z"}) {
    write_file(root_.path() / name, "");
    EXPECT_TRUE(is_archive(root_.path() / name)) << name;
    EXPECT_EQ(archive_stem(name), "hw");
  }
  fs::create_directory(root_.path() / "folder.zip");
  EXPECT_FALSE(is_archive(root_.path() / "folder.zip"));
  EXPECT_FALSE(is_archive("report.docx"));
}

TEST_F(ArchiveTest, KeepsNamesContentsAndExecutableBits) {
  for (const char* name : {"a.zip", "a.tar", "a.tar.gz", "a.tar.xz"}) {
    fs::remove_all(out_);
    unpack(make(name, {{"./학생 1/main.py", "x"},
                       {"\xc7\xd0\xbb\xfd.c", "y"},
                       {"run", "z", AE_IFREG | 04755}}),
           out_);
    EXPECT_EQ(read_file(out_ / "학생 1/main.py"), "x") << name;
    EXPECT_EQ(read_file(out_ / "\xc7\xd0\xbb\xfd.c"), "y");
    EXPECT_EQ(fs::status(out_ / "run").permissions(), static_cast<fs::perms>(0755));
  }
}

TEST_F(ArchiveTest, WritesNothingOutsideItsFolder) {
  const fs::path outside = root_.path() / "outside";
  write_file(outside / "kept", "kept");
  const std::vector<std::vector<Entry>> cases = {
      {{"../outside/new", "x"}},
      {{"a/../../outside/new", "x"}},
      {{(outside / "new").string(), "x"}},
      {link("door", "../outside"), {"door/new", "x"}},
      {link("door", "../outside"), link("door/new", "x")},
      {link("door", (outside / "kept").string())},
      {link("a/up", ".."), link("door", "a/up/../outside")},
      {link("door", "door")},
      {{"door", "../outside/kept", AE_IFREG | 0644, true}},
      {{"door", "", AE_IFIFO | 0644}}};
  for (std::vector<Entry> entries : cases) {
    entries.push_back({"good", "good"});
    const fs::path file = make("a.tar", entries);
    expect_refused(file, "a.tar: '");
    fs::remove_all(out_);
    EXPECT_FALSE(unpack(file, out_, {.skip_unsafe = true}).warnings.empty());
    EXPECT_EQ(read_file(out_ / "good"), "good");
    EXPECT_FALSE(fs::is_symlink(out_ / "door")) << entries[0].name;
    EXPECT_THAT(list_folder(outside), ElementsAre(outside / "kept"));
  }
}

TEST_F(ArchiveTest, KeepsLinksThatStayInside) {
  unpack(make("a.tar", {link("secret/1.in", "../sample/1.in"),
                        {"sample/1.in", "5"},
                        link("all", "."),
                        {"copy", "sample/1.in", AE_IFREG | 0644, true}}),
         out_);
  EXPECT_EQ(read_file(out_ / "all/secret/1.in"), "5");
  EXPECT_EQ(read_file(out_ / "copy"), "5");
}

TEST_F(ArchiveTest, RefusesAZipPastACapBeforeWritingAnything) {
  const fs::path file =
      make("a.zip", {{"a", std::string(600, 'x')}, {"b", std::string(600, 'x')}, {"c/d/e", ""}});
  expect_refused(file, "limit of 1 KiB", {.most_bytes = kibibytes(1)});
  EXPECT_FALSE(fs::exists(out_));
  expect_refused(file, "limit of 2 files", {.most_entries = 2});
  EXPECT_FALSE(fs::exists(out_));
  expect_refused(file, "deeper than the limit of 2", {.most_depth = 2});
}

TEST_F(ArchiveTest, CountsHardLinksAgainstTheCap) {
  expect_refused(
      make("a.tar.gz", {{"a", std::string(600, 'x')}, {"b", "a", AE_IFREG | 0644, true}}),
      "limit of 1 KiB", {.most_bytes = kibibytes(1)});
}

TEST_F(ArchiveTest, RefusesEveryTruncatedZip) {
  const std::string whole = read_file(make("a.zip", {{"a", "first"}, {"b", "second"}}));
  for (std::size_t size = 0; size < whole.size(); size += 7) {
    write_file(root_.path() / "cut.zip", whole.substr(0, size));
    expect_refused(root_.path() / "cut.zip", "damaged or incomplete");
  }
}

TEST_F(ArchiveTest, WrittenZipReadsBackAndDoesNotVary) {
  const fs::path folder = root_.path() / "package";
  write_file(folder / "자료/1.in", "1 2\n");
  write_file(folder / "empty", "");
  write_file(folder / "run", "#!/bin/sh\n");
  fs::permissions(folder / "run", fs::add_perms | fs::owner_exe);
  write_zip(folder, root_.path() / "a.zip");
  fs::last_write_time(folder / "run", 1'000'000'000);
  write_zip(folder / "", root_.path() / "b.zip");
  EXPECT_EQ(read_file(root_.path() / "a.zip"), read_file(root_.path() / "b.zip"));
  unpack(root_.path() / "a.zip", out_);
  EXPECT_THAT(list_files(out_), ElementsAre(out_ / "empty", out_ / "run", out_ / "자료/1.in"));
  EXPECT_EQ(read_file(out_ / "자료/1.in"), "1 2\n");
  EXPECT_NE(fs::status(out_ / "run").permissions() & fs::owner_exe, 0);
}

}  // namespace
}  // namespace gauntlet
