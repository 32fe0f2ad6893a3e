#include "search/derived_index.h"

#include <fcntl.h>

#include <cstdio>
#include <filesystem>
#include <thread>

#include "base/files.h"
#include "base/log.h"
#include "search/index_parts.h"

namespace wikicrawl {

namespace {

/// Returns whether the index itself is at fault, and not the system, as with a full disk or too many open
/// files.
bool is_damage(const Xapian::Error& error) {
  return error.get_error_string() == nullptr || error.get_error_string() == system_message(ENOENT);
}

}  // namespace

DerivedIndex::DerivedIndex(const Store& store, const Kind& kind)
    : store_(store), kind_(kind), path_(store.index_folder() + "/" + kind.name) {}

Xapian::Database DerivedIndex::open() const {
  try {
    return Xapian::Database(path_, Xapian::DB_BACKEND_GLASS);
  } catch (const Xapian::DatabaseOpeningError& error) {
    if (!is_damage(error)) throw;
    return {};  // It is not built yet.
  }
}

std::string DerivedIndex::stamp_of(const Snapshot& snapshot) const {
  return fmt::format("{} {}", snapshot.identity(), kind_.version);
}

std::optional<std::uint64_t> DerivedIndex::place_in(const Xapian::Database& database,
                                                    const Snapshot& snapshot) const {
  if (database.get_metadata("store") != stamp_of(snapshot)) return std::nullopt;
  return parse_integer(database.get_metadata("change"));
}

std::uint64_t DerivedIndex::changes_behind(const Snapshot& snapshot) const {
  const std::uint64_t last = snapshot.counters().last_change;
  try {
    const auto place = place_in(open(), snapshot);
    return place && *place <= last ? last - *place : last;
  } catch (const Xapian::DatabaseError&) {
    return last;
  }
}

void DerivedIndex::update(bool rebuild, const Progress& progress) const {
  if (!rebuild && changes_behind(*store_.snapshot()) == 0) return;
  std::error_code ignored;  // The lock reports the cause.
  std::filesystem::create_directories(store_.index_folder(), ignored);
  ProcessLock lock(path_ + ".lock");
  if (!lock) log::info("waiting for another process that is updating {}", path_);
  for (; !lock; lock = ProcessLock(path_ + ".lock")) {
    if (!progress(changes_behind(*store_.snapshot()))) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  while (true) {
    try {
      return catch_up(rebuild, progress);
    } catch (const Xapian::DatabaseError& error) {
      if (!is_damage(error) || std::exchange(rebuild, true)) explain(error);
    }
  }
}

void DerivedIndex::catch_up(bool rebuild, const Progress& progress, bool may_use_parts) const {
  std::error_code ignored;  // Xapian reports the cause.
  std::filesystem::create_directories(path_, ignored);
  Xapian::WritableDatabase database(
      path_,
      Xapian::DB_BACKEND_GLASS | (rebuild ? Xapian::DB_CREATE_OR_OVERWRITE : Xapian::DB_CREATE_OR_OPEN));
  // A crawl may add changes as fast as they are indexed, so stop at the last one that exists at the start.
  const std::uint64_t goal = store_.snapshot()->counters().last_change;
  std::uint64_t place = place_in(database, *store_.snapshot()).value_or(0);
  if ((place == 0 && database.get_doccount() > 0) || place > goal) {
    database.close();
    return catch_up(true, progress);
  }
  // Where much has changed, as after an import, a new index is cheaper than an update.
  if (may_use_parts && goal > place && store_.snapshot()->counters().last_id > IndexParts::kIdsInAPart &&
      (place == 0 || is_far_behind(place, database.get_doccount()))) {
    if (rebuild) std::filesystem::remove_all(path_ + ".parts");
    if (!replace_by_parts(progress)) return;
    database.close();
    return catch_up(false, progress, false);
  }
  for (std::size_t terms = 0; place < goal && progress(goal - place);) {
    const auto snapshot = store_.snapshot();
    const Describe describe = kind_.describer(*snapshot);
    std::size_t changes = 0;
    snapshot->for_each_change(place, [&](std::uint64_t change, UrlId id) {
      const auto number = static_cast<Xapian::docid>(id);
      if (number != id)
        fail_limit("the store has more URLs than an index can hold", "Use 'wikicrawl export opensearch'.");
      if (const std::optional<Xapian::Document> document = describe(id)) {
        database.replace_document(number, *document);
        terms += document->termlist_count();
      } else if (number <= database.get_lastdocid()) {
        database.replace_document(number, Xapian::Document());  // Deleting a missing one would throw.
        database.delete_document(number);
      }
      place = change;
      return ++changes < kPagesInASnapshot && terms < kTermsInACommit;
    });
    if (changes == 0) place = goal;
    database.set_metadata("store", stamp_of(*snapshot));
    database.set_metadata("change", std::to_string(place));
    if (terms >= kTermsInACommit) {
      database.commit();
      terms = 0;
    }
  }
  database.commit();
}

bool DerivedIndex::is_far_behind(std::uint64_t place, std::uint64_t documents) const {
  const std::uint64_t many = std::max<std::uint64_t>(IndexParts::kIdsInAPart, documents / 4);
  std::uint64_t changes = 0;
  store_.snapshot()->for_each_change(
      place, [&](std::uint64_t /*change*/, UrlId /*id*/) { return ++changes <= many; });
  return changes > many;
}

bool DerivedIndex::replace_by_parts(const Progress& progress) const {
  const std::string folder = path_ + ".parts";
  const std::string stamp = stamp_of(*store_.snapshot());
  const IndexParts parts(store_, kind_, folder, stamp);
  const std::optional<std::string> merged = parts.build(progress);
  if (!merged) return false;
  Xapian::WritableDatabase database(*merged, Xapian::DB_OPEN);
  database.set_metadata("store", stamp);
  database.set_metadata("change", std::to_string(parts.last_change()));
  database.commit();
  database.close();
  // Readers always find a whole index.
  if (renameat2(AT_FDCWD, merged->c_str(), AT_FDCWD, path_.c_str(), RENAME_EXCHANGE) != 0) {
    std::filesystem::remove_all(path_);
    std::filesystem::rename(*merged, path_);
  }
  std::filesystem::remove_all(folder);
  return true;
}

void DerivedIndex::discard(const Xapian::Error& error) const {
  std::error_code failed;
  if (!is_damage(error)) explain(error);
  // A process that holds the lock is writing the index, and rebuilds it if it meets the damage.
  if (const ProcessLock lock(path_ + ".lock"); lock) std::filesystem::remove_all(path_, failed);
  if (failed) explain(error);
  fail(fmt::format("the index {} was damaged ({}), and has been discarded", path_, error.get_msg()),
       "Try again to rebuild it from the store.");
}

void DerivedIndex::explain(const Xapian::Error& error) const {
  fail(fmt::format("cannot use the index {}: {}{}", path_, error.get_msg(),
                   error.get_error_string() != nullptr ? fmt::format(" ({})", error.get_error_string()) : ""),
       "Check its disk and permissions, or delete it: it is rebuilt from the store.");
}

}  // namespace wikicrawl
