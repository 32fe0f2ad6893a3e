#pragma once

#include "base/json_writer.h"
#include "corpus/page_records.h"
#include "extract/language_choice.h"
#include "views/markdown/inline_text.h"
#include "views/page_reader.h"

namespace wikicrawl {

/// Which pages a text corpus has, and in what shape.
struct CorpusOptions {
  LanguageChoice language;
  TextChoice text{};
  bool links = false;
  bool no_emphasis = false;
  bool no_duplicates = false;  ///< Nor pages without text.
  bool with_sections = false;
  bool as_markdown = false;
};

/// Returns the choices that the options of all exports of pages share.
CorpusOptions corpus_options_of(const auto& options) {
  return {LanguageChoice(options.lang), text_choice_of(options), options.links, options.no_emphasis};
}

/// The pages of a text corpus, in the order of their URLs.
class CorpusPages {
 public:
  CorpusPages(const Snapshot& snapshot, CorpusOptions options, PageReader::Needs needs);

  /// Reads the pages on all cores. Returns how many there were, and warns if there was none.
  std::uint64_t read(const PageReader::Work& work, const PageReader::Take& take) const;
  [[nodiscard]] const PageReader& reader() const { return reader_; }

  // These are safe on any thread.
  [[nodiscard]] markdown::Style style_for(const PageHead& head) const;
  /// Returns a page's JSON record, with its text in the chosen shape. `adjust` may change its fields.
  [[nodiscard]] std::string json_of(const PageHead& head, PageView& page,
                                    const std::function<void(const Page&, Json&)>& adjust) const;

 private:
  [[nodiscard]] bool is_wanted(const PageHead& head) const;
  void explain_no_pages() const;

  const Snapshot& snapshot_;
  const CorpusOptions options_;
  const Wikis wikis_;
  const PageRecords records_;
  const PageReader reader_;
};

}  // namespace wikicrawl
