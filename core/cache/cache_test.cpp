#include "core/cache/cache.h"

#include <gtest/gtest.h>

#include "core/base/files.h"
#include "core/cache/eviction.h"

namespace gauntlet {
namespace {

TEST(Cache, MakesAnEntryOnceAndAgainWhenItIsDamaged) {
  const TempDir folder;
  Cache cache(folder.path() / "cache", true);
  int made = 0;
  const auto get = [&] {
    return cache.entry("builds", "key", [&](const fs::path& entry) {
      write_file(entry / "file", "content " + std::to_string(++made));
    }) / "file";
  };
  EXPECT_EQ(read_file(get()), "content 1");
  EXPECT_EQ(read_file(get()), "content 1");
  fs::resize_file(get(), 3);
  EXPECT_EQ(read_file(get()), "content 2");
  EXPECT_EQ(fs::status(cache.root()).permissions(), fs::owner_all);
}

TEST(Cache, EvictsWhatWasUsedLeastRecently) {
  const TempDir root;
  for (const int age : {1, 2, 3}) {
    const fs::path entry = root.path() / "builds" / std::to_string(age);
    write_file(entry / "file", std::string(100 << 10, 'x'));
    fs::last_write_time(entry, 1'000'000 - age);
  }
  EXPECT_LE(evict(root.path(), kibibytes(280)), kibibytes(280));
  EXPECT_TRUE(fs::exists(root.path() / "builds/1"));
  EXPECT_TRUE(fs::exists(root.path() / "builds/2"));
  EXPECT_FALSE(fs::exists(root.path() / "builds/3"));
}

}  // namespace
}  // namespace gauntlet
