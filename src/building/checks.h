#pragma once

#include "base/json_writer.h"
#include "building/build_folder.h"
#include "building/word_differences.h"
#include "corpus/status.h"
#include "wikicrawl/build.h"

namespace wikicrawl {

/// Judges a draft by itself, and against the latest and the oldest kept build. It notes the draft's figures
/// for later builds.
class BuildChecks {
 public:
  BuildChecks(const BuildFolder& folder, const BuildOptions& limits);

  void check_corpus(const Status& status);
  void check_text(std::uint64_t pages, std::uint64_t text_bytes);
  /// Checks an output's size. `options` is a hash of its keys. An output whose keys have changed is only
  /// checked for shrinking.
  void check_output(const std::string& file, std::uint64_t options, std::uint64_t rows, std::uint64_t bytes);
  /// Checks for words that a filter used to remove. Call it after check_output().
  void check_filters(const std::string& file, const DraftList& list);
  void check_words(const std::string& file, const SortedWords& words, const Strings& required,
                   const Strings& forbidden);

  [[nodiscard]] const std::vector<Check>& all() const { return checks_; }
  /// Returns one for each check and output that failed.
  [[nodiscard]] std::vector<Check> failed() const;

 private:
  /// Says why a change from `before` to `now` is too large, or returns an empty string.
  using Judge = std::function<std::string(const Build& earlier, std::uint64_t before, std::uint64_t now)>;

  void compare(const char* name, const std::string& output, const std::string& note, std::uint64_t now,
               const Judge& judge);
  void check_size(const std::string& output, const std::string& note, std::uint64_t now, bool is_in_rows);
  [[nodiscard]] bool is_latest(const Build& earlier) const {
    return earlier.name() == earlier_.front().name();
  }
  [[nodiscard]] bool has_same_options(const Build& earlier, const std::string& output) const;
  [[nodiscard]] std::string since(const Build& earlier) const;

  const Build draft_;
  std::vector<Build> earlier_;  ///< The latest comes first.
  const BuildOptions& limits_;
  std::vector<Check> checks_;
};

Json checks_json(const std::vector<Check>& checks);

}  // namespace wikicrawl
