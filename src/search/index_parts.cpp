#include "search/index_parts.h"

#include <atomic>
#include <filesystem>
#include <mutex>

#include "base/files.h"
#include "base/parallel.h"

namespace wikicrawl {
namespace {

namespace fs = std::filesystem;

/// Each database keeps a few files open.
constexpr std::size_t kMergedAtOnce = 150;

/// The parts' ids do not overlap.
void merge(std::span<const std::string> parts, const std::string& target) {
  Xapian::Database all;
  for (const std::string& path : parts) {
    if (const Xapian::Database part(path); part.get_doccount() > 0) all.add_database(part);
  }
  fs::remove_all(target);
  if (all.get_doccount() > 0) return all.compact(target, Xapian::DBCOMPACT_NO_RENUMBER);
  Xapian::WritableDatabase(target, Xapian::DB_BACKEND_GLASS | Xapian::DB_CREATE).commit();
}

}  // namespace

IndexParts::IndexParts(const Store& store, const DerivedIndex::Kind& kind, std::string folder,
                       const std::string& stamp)
    : store_(store), kind_(kind), folder_(std::move(folder)) {
  const std::string plan_path = folder_ + "/plan";
  const Counters counters = store.snapshot()->counters();
  std::string plan = fs::exists(plan_path) ? read_file(plan_path) : "";
  const auto field = [&](std::size_t index) {
    return static_cast<std::uint64_t>(parse_integer(split(plan + "\n\n", '\n').at(index)).value_or(0));
  };
  if (before(plan, "\n") != stamp || field(1) > counters.last_change || field(2) > counters.last_id) {
    fs::remove_all(folder_);
    fs::create_directories(folder_);
    write_file(plan_path, plan = fmt::format("{}\n{}\n{}", stamp, counters.last_change, counters.last_id));
  }
  last_change_ = field(1);
  last_id_ = field(2);
}

bool IndexParts::write_part(UrlId first, const std::string& path,
                            const std::function<bool(UrlId)>& go_on) const {
  const std::string draft = path + ".draft";
  Xapian::WritableDatabase database(
      draft, Xapian::DB_BACKEND_GLASS | Xapian::DB_CREATE_OR_OVERWRITE | Xapian::DB_DANGEROUS);
  const UrlId end = std::min(first + kIdsInAPart, last_id_ + 1);
  std::size_t terms = 0;
  for (UrlId id = first; id < end;) {
    const UrlId start = id;
    {
      const auto snapshot = store_.snapshot();
      const DerivedIndex::Describe describe = kind_.describer(*snapshot);
      for (; id < std::min<UrlId>(start + kPagesInASnapshot, end) && terms < kTermsInACommit; ++id) {
        const std::optional<Xapian::Document> document = describe(id);
        if (document) database.replace_document(static_cast<Xapian::docid>(id), *document);
        terms += document ? document->termlist_count() : 0;
      }
    }
    if (!go_on(id - start)) return false;
    if (terms >= kTermsInACommit) {
      database.commit();
      terms = 0;
    }
  }
  database.commit();
  database.close();
  fs::rename(draft, path);
  return true;
}

std::optional<std::string> IndexParts::build(const DerivedIndex::Progress& progress) const {
  Strings parts;
  for (UrlId first = 1; first <= last_id_; first += kIdsInAPart)
    parts.push_back(fmt::format("{}/{}", folder_, first));
  std::mutex mutex;
  std::uint64_t left = last_id_;
  std::atomic<bool> is_stopped = false;
  const auto go_on = [&](UrlId done) {
    const std::scoped_lock lock(mutex);
    left -= std::min(left, done);
    if (!is_stopped && !progress(std::max<std::uint64_t>(left, 1))) is_stopped = true;
    return !is_stopped;
  };
  in_parallel(
      parts.size(),
      [&](std::size_t i) {
        if (!is_stopped)
          fs::exists(parts[i]) ? go_on(kIdsInAPart) : write_part(1 + (i * kIdsInAPart), parts[i], go_on);
      },
      core_count());

  for (int level = 1; !is_stopped && (level == 1 || parts.size() > 1); ++level) {
    Strings merged;
    for (std::size_t first = 0; first < parts.size() && go_on(0); first += kMergedAtOnce) {
      merge(std::span(parts).subspan(first, std::min(kMergedAtOnce, parts.size() - first)),
            merged.emplace_back(fmt::format("{}/merged-{}-{}", folder_, level, first)));
    }
    parts = std::move(merged);
  }
  return is_stopped ? std::nullopt : std::optional(parts.front());
}

}  // namespace wikicrawl
