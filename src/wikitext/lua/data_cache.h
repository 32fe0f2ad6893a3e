#pragma once

#include <tsl/robin_set.h>

#include <memory>

#include "base/strings.h"
#include "wikitext/lua/data_digests.h"

namespace wikicrawl::wikitext {

struct LoadedData;
struct Usage;

/// The data that a page, a data module or a module's top level has used.
struct DataUsage {
  std::vector<const LoadedData*> loaded;   ///< By itself, each once.
  tsl::robin_set<const LoadedData*> paid;  ///< Also what those have loaded.
  tsl::robin_set<KeyRead, KeyRead::Hash> keys;
  // Of the paid ones.
  std::uint64_t work = 0;
  std::size_t bytes = 0;
};

/// The outcome of a data module.
struct LoadedData {
  [[nodiscard]] bool depends_on_page() const { return !digests; }

  std::string name;                      ///< As DataCache knows it.
  std::unique_ptr<DataTree> tree{};      ///< Null after an error.
  std::optional<DataDigests> digests{};  ///< Only if every page would get the same.
  std::string error{};
  RenderInputs inputs = RenderInputs::Nothing;
  // Without those of the data that it has loaded.
  std::uint64_t work = 0;
  std::vector<InputHash> reads{};  ///< Empty if it depends on the page, which has them instead.
  std::vector<const LoadedData*> loaded{};
  std::vector<KeyRead> keys{};  ///< Only if it depends on the page.
};

/// Counts the data as if its module had run, once for each Usage. Throws ScriptLimit.
void use_data(Usage& usage, const LoadedData& data);

/// The values that a page has read in data that every page shares. Those of several pages can be joined.
class ValuesRead {
 public:
  ValuesRead() = default;
  explicit ValuesRead(const DataUsage& usage);

  void add(const ValuesRead& other);
  [[nodiscard]] DataReads summary() const;

  bool depends_on_cost = false;  ///< See DataReads.

 private:
  struct Module {
    std::string name;
    std::uint64_t whole;
    std::vector<std::pair<DataKey, std::uint64_t>> values{};
  };

  Module& module_for(const std::string& name, std::uint64_t whole);

  std::vector<Module> modules_;
  std::vector<InputHash> sources_;
};

/// Returns what a module adds to DataReads::digest.
std::uint64_t digest_of(const LoadedData& data, std::span<const DataKey> keys);

/// Keeps data from page to page, outside any sandbox.
class DataCache {
 public:
  /// Returns null if the module has not run yet.
  [[nodiscard]] const LoadedData* find(std::string_view name) const;
  /// Keeps data whose name it does not know yet, and returns it.
  const LoadedData& add(LoadedData data);
  /// Drops what depends on the page. Returns false if the rest takes too much memory.
  bool end_page();

 private:
  StringMap<LoadedData> shared_;
  StringMap<LoadedData> of_page_;
  std::size_t shared_bytes_ = 0;
};

}  // namespace wikicrawl::wikitext
