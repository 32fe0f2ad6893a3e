#pragma once

#include <map>
#include <memory>

#include "base/strings.h"
#include "python/job.h"
#include "wikicrawl/corpus.h"
#include "wikicrawl/wikitext.h"

// The library's calls as work for a Job. Options come as text, by the names of their rows.
namespace wikicrawl::python {

using Keywords = std::map<std::string, Strings>;

/// Returns the rows of each call's options, as JSON.
std::string option_rows();

Job::Work crawl_call(const std::string& store, const Strings& urls, bool refresh, const Keywords& keywords);
Job::Work import_call(const std::string& store, const Strings& files, const Keywords& keywords);
Job::Work reextract_call(const std::string& store);
/// An empty `store` leaves that of the configuration.
Job::Work build_call(const std::string& config, const std::string& store, const Keywords& keywords);
Job::Work extract_call(const std::string& html, const std::string& url);
Job::Work render_call(const std::shared_ptr<WikitextRenderer>& renderer, const std::string& store,
                      const std::string& wikitext, const Keywords& keywords);

/// Only reads the options of a kind of output.
Job::Work check_call(const std::string& kind, const Keywords& keywords);

/// The calls of a Corpus, each with the observer of its Job.
class CorpusCalls {
 public:
  explicit CorpusCalls(std::string store) : location_(std::move(store)) {}

  /// Opens the store. It must have succeeded before any other call is made.
  [[nodiscard]] Job::Work open() const;
  [[nodiscard]] Job::Work status(const Keywords& keywords) const;
  [[nodiscard]] Job::Work quality(std::uint64_t limit) const;
  [[nodiscard]] Job::Work failures() const;
  /// Sends the words, pages, chunks or entries as lines of JSON.
  [[nodiscard]] Job::Work records(const std::string& kind, const Keywords& keywords) const;
  [[nodiscard]] Job::Work write(const std::string& kind, const std::string& path,
                                const Keywords& keywords) const;
  [[nodiscard]] Job::Work why(const std::string& word, const Keywords& keywords) const;
  [[nodiscard]] Job::Work lookup(const std::string& word, const std::string& lang) const;
  [[nodiscard]] Job::Work search(const std::string& query, const Keywords& keywords) const;

 private:
  [[nodiscard]] Job::Work with_corpus(std::function<std::string(const Corpus&, const Job::Send&)> call) const;

  std::string location_;
  std::shared_ptr<std::optional<Corpus>> corpus_ = std::make_shared<std::optional<Corpus>>();
};

}  // namespace wikicrawl::python
