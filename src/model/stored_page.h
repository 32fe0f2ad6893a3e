#pragma once

#include "base/strings.h"
#include "model/page_body.h"
#include "model/page_ids.h"
#include "model/provenance.h"
#include "model/rendering.h"
#include "model/url_record.h"

namespace wikicrawl {

/// Lets a scan find the few dictionary pages that need a closer look.
struct EntryNotes {
  std::string supplemented_word;
  std::uint32_t entries_without_sense = 0;
  bool has_unknown_parts = false;
  bool operator==(const EntryNotes&) const = default;
};

/// The small part of a page, which every scan reads.
struct PageHead {
  UrlId id = 0;
  std::string url;
  std::string title;
  std::string lang;
  int namespace_id = 0;
  std::optional<std::int64_t> revision;
  std::optional<std::int64_t> fetched_at;
  Provenance source = Provenance::Crawl;
  std::string text_digest;  ///< Empty for a page without text.
  std::uint32_t entry_count = 0;
  std::uint32_t extractor_version = 0;
  Strings validators;     ///< The headers that make a request for it conditional.
  std::string headwords;  ///< Encoded; see for_each_headword().
  bool outside = false;   ///< It is on another site, which --scope follow led to.
  Rendering rendering{};  ///< Of a page from wikitext.
  EntryNotes entry_notes{};
  std::int64_t page_id = 0;
};

/// As much of an entry as most word lists need.
struct Headword {
  std::string_view word;
  std::string_view lang;
  std::string_view lang_code;
  std::string_view pos;
  bool lemma = true;
};

/// A page ready to be written. Its parts are encoded and compressed before the transaction, on any thread.
struct PackedPage {
  PageHead head;
  std::string text;
  std::string entries;
  std::string original;  ///< Empty keeps the one that is stored.
};

/// What a page was extracted from.
struct Original {
  std::string url;  ///< The one that was requested.
  PageBody body;
  PageIds ids{};  ///< Those that came beside the body.

  /// Returns whether it is the empty original that `repair` leaves for a damaged one, until the page is
  /// fetched again.
  [[nodiscard]] bool is_lost() const { return url.empty(); }
};

}  // namespace wikicrawl
