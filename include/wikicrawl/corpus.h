#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wikicrawl/error.h"
#include "wikicrawl/page.h"

namespace wikicrawl {

/// The fields correspond to the flags of `wikicrawl words`.
struct WordOptions {
  enum class From : std::uint8_t { Default, Headwords, Titles, Text };
  enum class Sort : std::uint8_t { Alpha, Count, Bytes };
  enum class Apostrophe : std::uint8_t { Keep, Straight, Curly };

  From from = From::Default;
  std::string lang;
  Sort sort = Sort::Alpha;
  std::vector<std::string> pos;
  bool lemmas = false;
  bool forms = false;
  std::vector<std::string> exclude_labels;
  std::string variety;
  Apostrophe apostrophe = Apostrophe::Keep;
  bool lower_case = false;
  std::uint64_t min_count = 0;
  std::uint64_t min_pages = 0;
  std::optional<std::uint64_t> top;
  std::uint64_t min_length = 0;
  std::optional<std::uint64_t> max_length;
  bool letters_only = false;
  bool single_words = false;
  std::vector<std::string> scripts;
  std::string match;
  std::vector<std::string> exclude_words;  ///< Paths of files.
  std::vector<std::string> add_words;      ///< Paths of files.
  std::string counts_from;                 ///< The path of a store.
  bool outside = false;
  std::vector<std::string> sites;
};

struct Word {
  std::string word;
  std::uint64_t count = 0;
  std::uint64_t pages = 0;
};

/// As reported by `wikicrawl status`, except that `failed` includes missing pages.
struct CorpusStatus {
  std::string state;
  std::string coverage;
  std::uint64_t pages = 0;
  std::uint64_t queued = 0;
  std::uint64_t failed = 0;  ///< Pages that were given up or are missing.
};

/// A store, opened for reading. It may be used from several threads, and while any process crawls into
/// it; each call sees one snapshot. Do not start a crawl from within a `visit`. Calls throw Error.
class WIKICRAWL_API Corpus {
 public:
  explicit Corpus(const std::string& store);
  Corpus(Corpus&& other) noexcept;
  Corpus& operator=(Corpus&& other) noexcept;
  ~Corpus();

  [[nodiscard]] CorpusStatus status() const;
  /// In the order of their URLs. The references are valid during the visit.
  void for_each_page(const std::function<void(const Page&)>& visit) const;
  void for_each_entry(const std::function<void(const Entry&)>& visit) const;
  [[nodiscard]] std::vector<Word> words(const WordOptions& options = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wikicrawl
