#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wikicrawl/activity.h"
#include "wikicrawl/error.h"
#include "wikicrawl/observer.h"
#include "wikicrawl/output.h"
#include "wikicrawl/page.h"
#include "wikicrawl/range.h"
#include "wikicrawl/search.h"
#include "wikicrawl/status.h"
#include "wikicrawl/words.h"

namespace wikicrawl {

/// Chooses some of a corpus's pages or entries.
struct Selection {
  std::string lang{};                     ///< A language's code or name.
  bool outside = false;                   ///< Adds the pages of other sites, which LinkScope::Follow led to.
  std::vector<std::string> sites{};       ///< Keeps only these hosts of the crawl.
  std::vector<std::string> categories{};  ///< Keeps only the pages in any of these.
};

/// A store, opened for reading. It may be used from several threads, and while any process fills the store.
/// Each call sees one snapshot, and throws Error if it fails. Those that return pages, entries or words warn
/// if the corpus is incomplete. The observer can follow and stop word lists, exports and quality().
class WIKICRAWL_API Corpus {
 public:
  enum class Indexing : std::uint8_t {
    Automatic,  ///< A call first brings its index up to date.
    Manual,     ///< A call uses its index as it is; see update_index().
  };

  /// Opens a folder, or a URI that starts with postgresql://.
  explicit Corpus(const std::string& store, Observer observer = {}, Indexing indexing = Indexing::Automatic);
  Corpus(Corpus&& other) noexcept;
  Corpus& operator=(Corpus&& other) noexcept;
  ~Corpus();

  /// Returns a Corpus that shares this one's open store, and has another observer.
  [[nodiscard]] Corpus with_observer(Observer observer) const;

  /// Returns the status, whose `complete` is the verdict. `max_degraded_percent` overrides the remembered
  /// share.
  [[nodiscard]] CorpusStatus status(std::optional<double> max_degraded_percent = {}) const;
  [[nodiscard]] Activity activity() const;
  /// Scans the pages for what was not understood, and keeps `limit` findings of each kind.
  [[nodiscard]] Quality quality(std::uint64_t limit = 20) const;
  /// Lists the given-up pages, then the missing ones, and then the dead links.
  [[nodiscard]] Failures failures(bool with_dead_links = true, Slice slice = {}) const;

  // These give the pages or entries in the order of their URLs, in bounded memory. A range keeps its snapshot
  // until it is destroyed, and may outlive the Corpus. Meanwhile, this process must not fill the store, and
  // another call on the same thread can fail if another process doubles the store's size.
  [[nodiscard]] Range<Page> pages(const Selection& selection = {}) const;
  [[nodiscard]] Range<Entry> entries(const Selection& selection = {}) const;
  void for_each_page(const std::function<void(const Page&)>& visit) const;
  void for_each_entry(const std::function<void(const Entry&)>& visit) const;

  /// Makes a word list.
  [[nodiscard]] std::vector<Word> words(const WordOptions& options = {}) const;
  /// Makes the same list in bounded memory. `max_degraded_percent` is as in status().
  [[nodiscard]] WordStream stream_words(const WordOptions& options = {},
                                        std::optional<double> max_degraded_percent = {}) const;
  /// Tells why a word is in that list, or is not.
  [[nodiscard]] Verdict why(std::string_view word, const WordOptions& options = {}) const;

  /// Writes a word list or an export. A word list's file gets a manifest beside it.
  OutputResult write(const OutputOptions& options) const;
  /// Passes an export to `receive`, in pieces of whole lines. It takes the kinds that are one file of text,
  /// but no word list.
  OutputResult write_lines(const OutputKind& kind, const std::function<void(std::string_view lines)>& receive,
                           std::optional<double> max_degraded_percent = {}) const;
  /// Passes a word list in its format to `receive`, in pieces. Part 0 is the list, and part 1 is the affix
  /// file that Hunspell has. Returns the usual extension of each part.
  std::vector<std::string> write_words(
      const WordOptions& options,
      const std::function<void(std::size_t part, std::string_view bytes)>& receive) const;

  /// Finds a word's entries, and those that it is a form of. Letter case and accents count unless nothing
  /// matches them.
  [[nodiscard]] WordLookup lookup(std::string_view word, std::string_view lang = {}) const;
  /// Returns the translations and related words of these entries that the store has an entry for, each once.
  [[nodiscard]] std::vector<Translation> words_with_entries(const std::vector<Entry>& entries) const;
  /// Searches the titles, descriptions and texts. docs/searching.md gives the syntax.
  [[nodiscard]] SearchResult search(std::string_view query, const SearchOptions& options = {}) const;

  // These take a page's URL or title, and throw an Error of the kind NotFound if the store does not know it.
  [[nodiscard]] Backlinks backlinks(std::string_view page, Slice slice = {}) const;
  [[nodiscard]] PageDetails page(std::string_view page, Slice backlinks = {}) const;
  [[nodiscard]] Graph graph(const GraphQuery& query = {}) const;

  /// Brings an index up to date, or with `rebuild` builds it anew.
  void update_index(Index index, bool rebuild = false, const Observer& observer = {}) const;
  /// Returns roughly how many changes the index lacks, and 0 only if it lacks none.
  [[nodiscard]] std::uint64_t unindexed(Index index) const;

  /// Returns a text that changes whenever a page or a link does.
  [[nodiscard]] std::string version() const;
  /// Returns whether the location now holds another store, or none, so that it must be opened again.
  [[nodiscard]] bool is_replaced() const;

 private:
  struct State;
  explicit Corpus(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

}  // namespace wikicrawl
