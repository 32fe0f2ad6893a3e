#pragma once

#include "engines/engine.h"
#include "ingest/wikitext_readers.h"
#include "rendering/stored_pages.h"

namespace wikicrawl {

struct PageHtml {
  std::unique_ptr<html::Document> document;
  const SiteEngine* engine = nullptr;
  std::string wikitext{};  ///< If it was rendered from that.
  bool has_disambiguation_switch = false;

  [[nodiscard]] const html::Node& content() const {
    return wikitext.empty() ? engine->find_content(document->root()) : document->root();
  }
};

/// Parses or renders the originals of stored pages, for what their stored text does not show.
class StoredHtml {
 public:
  explicit StoredHtml(const Snapshot& snapshot);

  /// Returns a stored page's HTML, which is rendered if it is wikitext. Safe on any thread, while nothing
  /// else reads the snapshot. Throws Error if the original is lost or passes a limit, and FatalError if the
  /// store or a worker fails.
  PageHtml read(const PageHead& head, Original original);

 private:
  const Wikis wikis_;
  SharedSnapshot shared_;
  WikitextReaders readers_;
};

}  // namespace wikicrawl
