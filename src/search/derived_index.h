#pragma once

#include <xapian.h>

#include <functional>
#include <memory>
#include <string>

#include "base/error.h"
#include "store/store.h"

namespace wikicrawl {

/// A Xapian database with a document for some URLs, numbered as they are. It follows the store's list of
/// changes when it is asked to, and starts anew if it does not fit the store.
class DerivedIndex {
 public:
  /// Makes the documents of one snapshot; nothing for a URL that has none.
  using Describe = std::function<std::optional<Xapian::Document>(UrlId id)>;
  struct Kind {
    const char* name;
    int version;  ///< Raise it when the documents change.
    Describe (*describer)(const Snapshot& snapshot);
  };
  /// Gets about how many changes are left, and returns false to stop.
  using Progress = std::function<bool(std::uint64_t left)>;

  DerivedIndex(const Store& store, const Kind& kind);

  /// Waits for any other process that is doing the same.
  void update(bool rebuild, const Progress& progress) const;
  /// About how many of the snapshot's changes it lacks; 0 if and only if none.
  [[nodiscard]] std::uint64_t changes_behind(const Snapshot& snapshot) const;

  /// `read` may be run again, if an update gets in its way.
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
  /// The last change that it has, or nothing if it does not fit.
  [[nodiscard]] std::optional<std::uint64_t> place_in(const Xapian::Database& database,
                                                      const Snapshot& snapshot) const;
  void catch_up(bool rebuild, const Progress& progress) const;
  [[noreturn]] void discard(const Xapian::Error& error) const;
  [[noreturn]] void explain(const Xapian::Error& error) const;

  const Store& store_;
  const Kind& kind_;
  std::string path_;
};

}  // namespace wikicrawl
