#pragma once

#include <xapian.h>

#include <functional>
#include <memory>
#include <string>

#include "base/error.h"
#include "store/store.h"

namespace wikicrawl {

/// A Xapian database whose document ids are URL ids; not every URL has a document. update() applies the
/// store's list of changes, and rebuilds an index that does not match the store.
class DerivedIndex {
 public:
  /// Makes the documents of one snapshot; nothing for a URL that has none.
  using Describe = std::function<std::optional<Xapian::Document>(UrlId id)>;
  struct Kind {
    const char* name;
    int version;  ///< Raise it when the documents change.
    Describe (*describer)(const Snapshot& snapshot);
  };
  /// Receives roughly how many changes are left, and returns false to stop.
  using Progress = std::function<bool(std::uint64_t left)>;

  DerivedIndex(const Store& store, const Kind& kind);

  /// Waits for any other process that is doing the same.
  void update(bool rebuild, const Progress& progress) const;
  /// Returns roughly how many of the snapshot's changes are not indexed; 0 if and only if all are.
  [[nodiscard]] std::uint64_t changes_behind(const Snapshot& snapshot) const;

  /// Runs `read` on the index, and again if a concurrent update invalidates it.
  template <typename Read>
  auto read(const Read& read) const {
    for (int tries = 1;; ++tries) {
      try {
        return read(open());
      } catch (const Xapian::DatabaseModifiedError& error) {
        if (tries == 5) explain(error);
      } catch (const Xapian::DatabaseError& error) {
        discard(error);
      } catch (const Xapian::Error& error) {
        explain(error);
      }
    }
  }

 private:
  [[nodiscard]] Xapian::Database open() const;
  [[nodiscard]] std::string stamp_of(const Snapshot& snapshot) const;
  /// Returns the last indexed change, or nothing if the index does not match the store.
  [[nodiscard]] std::optional<std::uint64_t> place_in(const Xapian::Database& database,
                                                      const Snapshot& snapshot) const;
  void catch_up(bool rebuild, const Progress& progress, bool may_use_parts = true) const;
  [[nodiscard]] bool is_far_behind(std::uint64_t place, std::uint64_t documents) const;
  /// Builds the index anew, in parts. Returns false if it was stopped.
  [[nodiscard]] bool replace_by_parts(const Progress& progress) const;
  [[noreturn]] void discard(const Xapian::Error& error) const;
  [[noreturn]] void explain(const Xapian::Error& error) const;

  const Store& store_;
  const Kind& kind_;
  std::string path_;
};

}  // namespace wikicrawl
