#include "store/lmdb/raw_records.h"

#include <map>

#include "store/lmdb/data_file.h"
#include "store/lmdb/environment.h"

namespace wikicrawl::lmdb {
namespace {

struct Catalogue {
  std::map<Table, DataFile::Tree> trees;
  bool is_whole = false;
};

class FileRecords final : public RawRecords {
 public:
  explicit FileRecords(const std::string& folder) : file_(data_path(folder)), commits_(file_.commits()) {
    if (commits_.size() < 2) find_lost_commit();
  }

  Findings scan(bool has_checksums, const Visit& visit) const override;
  void scan_values(const VisitValue& visit) const override;

 private:
  Catalogue read_catalogue(const DataFile::Commit& commit, std::vector<bool>& used) const;
  /// Returns false if the list is damaged.
  bool mark_free_pages(const DataFile::Commit& commit, std::vector<bool>& used) const;

  /// A commit whose header is lost still has its tree of tables. It is the latest if it has the most URLs.
  void find_lost_commit();

  DataFile file_;
  std::vector<DataFile::Commit> commits_;  ///< The latest first.
};

Catalogue FileRecords::read_catalogue(const DataFile::Commit& commit, std::vector<bool>& used) const {
  Catalogue catalogue;
  catalogue.is_whole = file_.walk(commit.tables, used, [&](std::string_view name, std::string_view value) {
    if (name.ends_with('\0')) name.remove_suffix(1);  // As LMDB 1.0 writes it.
    const auto* table =
        std::ranges::find(kTables, name, [](const TableSpec& spec) { return std::string_view(spec.name); });
    if (table != kTables.end()) catalogue.trees[table->table] = DataFile::tree_in(value);
  });
  catalogue.is_whole &=
      catalogue.trees.size() == commit.tables.records && catalogue.trees.contains(Table::Values);
  return catalogue;
}

void FileRecords::find_lost_commit() {
  const auto urls_in = [&](const DataFile::Commit& commit) {
    std::vector<bool> used(file_.page_count());
    const Catalogue catalogue = read_catalogue(commit, used);
    return catalogue.is_whole && catalogue.trees.contains(Table::Urls)
               ? catalogue.trees.at(Table::Urls).records
               : 0;
  };
  std::uint64_t most_urls = commits_.empty() ? 0 : urls_in(commits_.front());
  for (std::uint64_t page = 2; page < file_.page_count(); ++page) {
    DataFile::Commit commit{.tables = {.root = page}, .last_page = UINT64_MAX};
    bool names_urls = false;
    file_.visit_leaf(page, [&](std::string_view key, std::string_view /*value*/) {
      ++commit.tables.records;
      names_urls |= before(key, {"\0", 1}) == spec_of(Table::Urls).name;
    });
    if (!names_urls || urls_in(commit) <= most_urls) continue;
    most_urls = urls_in(commit);
    commits_.insert(commits_.begin(), commit);
  }
}

bool FileRecords::mark_free_pages(const DataFile::Commit& commit, std::vector<bool>& used) const {
  std::vector<std::uint64_t> free_pages;
  bool lists_are_whole = true;
  const bool tree_is_whole =
      file_.walk(commit.free_pages, used, [&](std::string_view /*key*/, std::string_view value) {
        const auto pages = read_free_list(value);
        lists_are_whole &= pages.has_value();
        if (pages) free_pages.insert(free_pages.end(), pages->begin(), pages->end());
      });
  for (const std::uint64_t page : free_pages) {
    if (page < used.size()) used[page] = true;
  }
  return tree_is_whole && lists_are_whole;
}

void FileRecords::scan_values(const VisitValue& visit) const {
  for (const DataFile::Commit& commit : commits_) {
    std::vector<bool> used(file_.page_count());
    const Catalogue catalogue = read_catalogue(commit, used);
    const bool is_latest = &commit == commits_.data();
    if (!catalogue.trees.contains(Table::Values)) continue;
    file_.walk(catalogue.trees.at(Table::Values), used, [&](std::string_view key, std::string_view value) {
      // The latest commit may have removed these on purpose.
      if (is_latest || (key != kMigrationKey && key != kUnfinishedCopyKey)) visit(key, value);
    });
  }
}

RawRecords::Findings FileRecords::scan(bool has_checksums, const Visit& visit) const {
  Findings findings;
  Losses& losses = findings.losses;
  losses.last_commit = losses.structure = file_.commits().size() < 2;
  // With no header left, every leaf of the file is a candidate.
  DataFile::Commit commit = commits_.empty() ? DataFile::Commit{.last_page = UINT64_MAX} : commits_.front();
  std::vector<bool> used(file_.page_count());
  Catalogue catalogue = read_catalogue(commit, used);
  if (!catalogue.is_whole && !has_checksums && commits_.size() > 1) {
    losses.last_commit = losses.structure = true;
    commit = commits_[1];
    used.assign(used.size(), false);
    catalogue = read_catalogue(commit, used);
  }
  std::vector<Table> broken;
  for (const auto& [table, tree] : catalogue.trees) {
    findings.expected.at(static_cast<std::size_t>(table)) = tree.records;
    const auto visit_record = [&](std::string_view key, std::string_view value) { visit(table, key, value); };
    if (!file_.walk(tree, used, visit_record)) broken.push_back(table);
  }
  for (const Table table : broken) losses.tables.at(static_cast<std::size_t>(table)) = true;
  if (!catalogue.is_whole) losses.tables.fill(true);
  const bool knows_free_pages = mark_free_pages(commit, used);
  losses.structure |= !knows_free_pages;

  // A page that is neither in use nor free has lost its branch. Those past the last are of a lost commit.
  const bool was_cut_off = !broken.empty() || !catalogue.is_whole;
  if (!was_cut_off && !knows_free_pages) return findings;
  const auto owner =
      broken.size() == 1 && catalogue.is_whole && knows_free_pages ? std::optional(broken[0]) : std::nullopt;
  const std::uint64_t end = catalogue.is_whole || commit.last_page > 1 ? commit.last_page : UINT64_MAX;
  for (std::uint64_t page = 2; page < used.size() && page <= end; ++page) {
    if (!used[page])
      file_.visit_leaf(page, [&](std::string_view key, std::string_view value) { visit(owner, key, value); });
  }
  return findings;
}

}  // namespace

std::unique_ptr<RawRecords> raw_records(const std::string& folder) {
  return std::make_unique<FileRecords>(folder);
}

}  // namespace wikicrawl::lmdb
