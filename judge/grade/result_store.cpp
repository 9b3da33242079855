// Each host has a database of its own, because SQLite's write-ahead log does not work across a
// network file system. A row carries a digest of its keys and content: SQLite notices damage to its
// own structure but not to a value, and a changed value would be a wrong verdict. For the same
// reason nothing here waits for the disk; whatever a power cut loses is simply run again.
#include "judge/grade/result_store.h"

#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cache/cache.h"
#include "judge/grade/database.h"

namespace gauntlet::judge {
namespace {

constexpr int kFormat = 1;
constexpr std::size_t kSealSize = 16;
// Results that come within this time share a commit; a kill loses no more work.
constexpr Duration kMostUnsaved = std::chrono::milliseconds(100);
constexpr std::size_t kMostUnsavedKeys = 4096;

constexpr const char* kSchema = R"(
  PRAGMA journal_mode = WAL;
  BEGIN IMMEDIATE;
  CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB UNIQUE, used INTEGER);
  CREATE TABLE IF NOT EXISTS results (run INTEGER, test BLOB, value BLOB);
  PRAGMA user_version = 1;
  COMMIT;)";

// One program may have results on the tests of thousands of problems.
constexpr const char* kIndex = R"(
  CREATE INDEX IF NOT EXISTS results_by_test ON results (run, test);
  DROP INDEX IF EXISTS results_by_run;)";

constexpr const char* kDropOlderHalf = R"(
  BEGIN IMMEDIATE;
  DELETE FROM runs WHERE id IN (SELECT id FROM runs ORDER BY used, id LIMIT (SELECT (count(*) + 1) / 2 FROM runs));
  DELETE FROM results WHERE run NOT IN (SELECT id FROM runs);
  COMMIT;
  VACUUM;)";

std::string seal(const Digest& run_key, std::string_view test_key, std::string_view content) {
  Hasher hasher;
  for (const std::string_view part : {std::string_view(run_key), test_key, content})
    hasher.add(part);
  return hasher.finish().substr(0, kSealSize);
}

std::string encode(const StoredResult& result) {
  const Outcome& outcome = result.outcome;
  const auto number = [](std::optional<double> value) {
    return value ? fmt::format("{}", *value) : "";
  };
  return fmt::format("{},{:d},{},{},{},{},{},{},{},{:d}\n{}{}{}", to_string(outcome.verdict),
                     result.settled, outcome.cpu.count(), outcome.wall.count(),
                     outcome.memory.count, number(outcome.credit), number(outcome.points),
                     outcome.output_digest.size(), outcome.message.size(), outcome.near_miss,
                     outcome.output_digest, outcome.message, outcome.detail);
}

StoredResult decode(std::string_view text) {
  const std::size_t end = text.find('\n');
  const std::vector<std::string> fields = split(text.substr(0, end), ',');
  text.remove_prefix(end + 1);
  const std::size_t digest_size = std::stoul(fields.at(7));
  const std::size_t message_size = std::stoul(fields.at(8));
  return {{.verdict = parse_verdict(fields[0]).value_or(Verdict::kJE),
           .cpu = Duration(std::stoll(fields[2])),
           .wall = Duration(std::stoll(fields[3])),
           .memory = {std::stoull(fields[4])},
           .message = std::string(text.substr(digest_size, message_size)),
           .detail = std::string(text.substr(digest_size + message_size)),
           .credit = parse_number(fields[5]),
           .points = parse_number(fields[6]),
           .output_digest = std::string(text.substr(0, digest_size)),
           .near_miss = static_cast<unsigned char>(fields.size() > 9 ? std::stoul(fields[9]) : 0)},
          fields[1] == "1"};
}

std::string host_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

struct Row {
  Digest run_key;
  Digest test_key;
  std::string value;
};

class Connection {
 public:
  explicit Connection(const fs::path& file)
      : database_(open(file)),
        select_(database_.prepare("SELECT value FROM results WHERE test = ?2 AND run = "
                                  "(SELECT id FROM runs WHERE key = ?1) ORDER BY rowid")),
        touch_(database_.prepare("INSERT INTO runs (key, used) VALUES (?, unixepoch()) "
                                 "ON CONFLICT (key) DO UPDATE SET used = excluded.used")),
        insert_(
            database_.prepare("INSERT INTO results SELECT id, ?2, ?3 FROM runs WHERE key = ?1")) {}

  // Rows are only appended, which is cheapest; a later one for the same test wins.
  std::unordered_map<Digest, StoredResult> load(const Digest& run_key,
                                                const std::vector<Digest>& test_keys) {
    std::unordered_map<Digest, StoredResult> results;
    database_.execute("BEGIN");
    for (const Digest& test_key : test_keys) {
      for (bool more = select_.start({run_key, test_key}); more; more = select_.step()) {
        const std::string_view value = select_.blob(0);
        const std::string_view content = value.substr(std::min(kSealSize, value.size()));
        if (value.starts_with(seal(run_key, test_key, content)))
          results[test_key] = decode(content);
      }
    }
    database_.execute("COMMIT");
    return results;
  }

  void write(const std::vector<Digest>& used, const std::vector<Row>& rows) {
    database_.execute("BEGIN IMMEDIATE");
    for (const Digest& run_key : used) touch_.start({run_key});
    for (const Row& row : rows) insert_.start({row.run_key, row.test_key, row.value});
    database_.execute("COMMIT");
  }

  void forget(const Digest& run_key) {
    database_.prepare("DELETE FROM results WHERE run = (SELECT id FROM runs WHERE key = ?)")
        .start({run_key});
  }

  void trim(Bytes limit) {
    const auto size =
        database_.integer("PRAGMA page_count") * database_.integer("PRAGMA page_size");
    if (static_cast<std::uint64_t>(size) > limit.count) database_.execute(kDropOlderHalf);
  }

 private:
  static Database open(const fs::path& file) {
    Database database(file);
    database.execute("PRAGMA synchronous = OFF");
    const std::int64_t format = database.integer("PRAGMA user_version");
    if (format > kFormat) {
      throw UserError(Position{file.string()},
                      fmt::format("these results have format {}, which needs a newer Gauntlet; "
                                  "use --no-cache, or another XDG_CACHE_HOME",
                                  format));
    }
    if (format < kFormat) database.execute(kSchema);
    database.execute(kIndex);
    return database;
  }

  Database database_;
  Statement select_;
  Statement touch_;
  Statement insert_;
};

}  // namespace

struct ResultStore::State {
  explicit State(Cache& owner) : cache(owner) {}

  Cache& cache;
  fs::path file;
  std::mutex mutex;
  std::optional<Connection> connection;
  bool replaced = false;
  std::vector<Digest> keys;  // that were used since the last flush
  std::vector<Row> rows;
  Clock::time_point flushed = Clock::now();

  void connect() {
    // SQLite does not wait its turn when two commands switch a new file to write-ahead logging.
    const Fd folder = open_for_reading(file.parent_path());
    ::flock(folder.get(), LOCK_EX);
    connection.emplace(file);
  }

  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (const DatabaseError& error) {
      connection.reset();
      if (!error.is_damage() || std::exchange(replaced, true)) {
        note(fmt::format("results are not being stored in {}: {}", file.string(), error.what()));
        return;
      }
      note(fmt::format("the stored results in {} were damaged; starting afresh", file.string()));
      for (const char* suffix : {"", "-wal", "-shm"}) ::unlink((file.string() + suffix).c_str());
      attempt([&] { connect(); });
    }
  }

  void flush() {
    const std::vector<Row> batch = std::exchange(rows, {});
    std::vector<Digest> used = std::exchange(keys, {});
    // A database that replaced a damaged one knows none of the earlier keys.
    for (std::size_t i = 0; replaced && i < batch.size(); ++i) used.push_back(batch[i].run_key);
    flushed = Clock::now();
    attempt([&] {
      if (connection) connection->write(used, batch);
    });
  }
};

ResultStore::ResultStore(Cache& cache) : state_(std::make_unique<State>(cache)) {
  const std::string host = hash_bytes(host_name()).substr(0, 16);
  if (!cache.reuse() && !fs::exists(cache.root() / "results" / host)) return;
  state_->file = cache.place("results", host) / "results.sqlite";
  try {
    state_->attempt([&] { state_->connect(); });
  } catch (const UserError&) {
    if (cache.reuse()) throw;  // Otherwise it has nothing under our keys.
  }
}

ResultStore::~ResultStore() {
  try {
    state_->flush();
    state_->attempt([&] {
      if (state_->connection) state_->connection->trim({Cache::size_limit().count / 4});
    });
  } catch (const std::exception& error) {
    note(error.what());
  }
}

std::unordered_map<Digest, StoredResult> ResultStore::load(const Digest& run_key,
                                                           const std::vector<Digest>& test_keys) {
  const std::lock_guard lock(state_->mutex);
  std::unordered_map<Digest, StoredResult> results;
  if (state_->cache.reuse()) state_->keys.push_back(run_key);
  state_->attempt([&] {
    if (!state_->connection) return;
    if (!state_->cache.reuse()) return state_->connection->forget(run_key);
    results = state_->connection->load(run_key, test_keys);
  });
  if (state_->keys.size() >= kMostUnsavedKeys) state_->flush();
  return results;
}

void ResultStore::save(const Digest& run_key, const Digest& test_key, const StoredResult& result) {
  if (!state_->cache.reuse()) return;
  const std::string content = encode(result);
  Row row{run_key, test_key, seal(run_key, test_key, content) + content};
  state_->cache.grew({row.value.size() + 2 * test_key.size()});
  const std::lock_guard lock(state_->mutex);
  state_->rows.push_back(std::move(row));
  if (Clock::now() - state_->flushed >= kMostUnsaved) state_->flush();
}

}  // namespace gauntlet::judge
