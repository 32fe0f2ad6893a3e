#include <gtest/gtest.h>

#include <filesystem>

#include "base/files.h"
#include "importing/input_file.h"
#include "store/check.h"
#include "store/lmdb/lmdb_store.h"
#include "store/migrations.h"
#include "support/check.h"
#include "support/world.h"

namespace wikicrawl::testing {
namespace {

/// A copy of a store that a release wrote, in format 1 unless its name says otherwise.
class ReleasedStore {
 public:
  explicit ReleasedStore(const std::string& name) {
    InputFile file(source_path("tests/release/stores/" + name + ".mdb.xz"));
    ByteBuffer bytes = file.content();
    bytes.want(SIZE_MAX);
    write_file(folder_.path("data.mdb"), bytes.view());
  }

  [[nodiscard]] std::string path() const { return folder_.path(); }
  /// Without migrating it.
  [[nodiscard]] std::unique_ptr<Backend> open(Access access) const {
    return lmdb::open_store(path(), access);
  }

  [[nodiscard]] Strings records() const {
    Strings all;
    const auto keys = open(Access::Read)->read_keys();
    for (const TableSpec& table : kTables) {
      keys->scan(table.table, "", [&](std::string_view key, std::string_view value) {
        return !all.emplace_back(std::string(table.name).append(key).append(value)).empty();
      });
    }
    return all;
  }

  /// Checks it too.
  [[nodiscard]] Strings texts() const {
    Strings all;
    const auto snapshot = open(Access::Read)->snapshot();
    check_store(*snapshot, {[](const std::string& damage) { ADD_FAILURE() << damage; },
                            [](const char*, std::uint64_t) {}});
    snapshot->for_each_page(
        [&](const PageHead& head) { all.push_back(head.url + snapshot->article(head).page.text); });
    return all;
  }

 private:
  TempFolder folder_;
};

/// Its second transaction is never committed.
class DyingBackend final : public Backend {
 public:
  explicit DyingBackend(std::unique_ptr<Backend> store) : store_(std::move(store)) {}

  [[nodiscard]] const std::string& location() const override { return store_->location(); }
  [[nodiscard]] std::optional<int> writer() const override { return std::nullopt; }
  [[nodiscard]] std::string index_folder() const override { return ""; }
  [[nodiscard]] std::unique_ptr<KeyValues> read_keys() const override { return store_->read_keys(); }
  void write_keys(const std::function<void(KeyValues&)>& change) override {
    store_->write_keys([&](KeyValues& keys) {
      change(keys);
      if (++transactions_ == 2) throw Crash();
    });
  }

 private:
  std::unique_ptr<Backend> store_;
  int transactions_ = 0;
};

bool migration_survives(const ReleasedStore& store) {
  DyingBackend dying(store.open(Access::Write));
  try {
    migrate(dying, 5);
    return true;
  } catch (const Crash&) {
    return false;
  }
}

TEST(Migration, KilledAtEveryStepEndsAlikeAndIsReadableAllAlong) {
  for (const char* name : {"crawled", "imported", "rendered-format-3", "crawled-3", "rendered-3"}) {
    const ReleasedStore whole(name);
    const ReleasedStore killed(name);
    const Strings texts = killed.texts();
    migrate(*whole.open(Access::Write));
    int kills = 0;
    for (; !migration_survives(killed); ++kills)
      EXPECT_EQ(killed.texts(), texts) << name << ", kill " << kills;
    EXPECT_GE(kills, 2);
    EXPECT_EQ(killed.records(), whole.records()) << name;
  }
}

TEST(Migration, GivesAFarmsWikiAQueueOfItsOwn) {
  const ReleasedStore store("imported");
  const auto snapshot = open_store(store.path(), Access::Write)->snapshot();
  for (UrlId id = 1; id <= snapshot->counters().last_id; ++id)
    EXPECT_EQ(snapshot->url(id).queue, hash64("en.wiktionary.org"));
}

TEST(Migration, AddsATableThatReadsAsEmptyBefore) {
  const ReleasedStore store("crawled");
  const auto reader = open_store(store.path(), Access::Read);
  const std::string site = reader->snapshot()->crawl().sites.at(0);
  EXPECT_TRUE(reader->snapshot()->outages(site).probe_pages.empty());
  open_store(store.path(), Access::Write);
  EXPECT_FALSE(reader->snapshot()->outages(site).probe_pages.empty());
}

}  // namespace
}  // namespace wikicrawl::testing
