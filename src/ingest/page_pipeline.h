#pragma once

#include <functional>
#include <memory>

#include "extract/language_choice.h"
#include "ingest/document.h"
#include "model/crawl_record.h"

namespace wikicrawl {

/// A document that gives no page.
struct Unusable {
  enum class Cause : std::uint8_t {
    Damaged,    ///< It is empty, cut or cannot be decompressed.
    OverLimit,  ///< It is too large or too complex.
    WrongPage,  ///< A challenge page, a login page or the like came in its place.
  };
  Cause cause = Cause::Damaged;
  std::string reason;
  std::string advice{};  ///< For when every page is like this.
  LoginDemand login = LoginDemand::None;
};

struct Ingested {
  std::variant<Unusable, Fetched, Redirected, Gone> result;
  std::optional<Wiki> wiki;     ///< What the page tells of its wiki.
  bool is_from_wiki = false;    ///< A wiki served it, and it is no special page.
  std::uint64_t signature = 0;  ///< Equal for pages that look alike; 0 for a wiki redirect.
};

class WikitextReaders;
struct RenderSource;

/// What a wiki's own redirect to a title, as it was typed, means for the store.
Redirected redirect_to(const Wiki& wiki, std::string_view typed_title, std::int64_t revision);

/// The one way from bytes to a stored page, for a crawl, an import and reextract: decode, detect, extract,
/// filter, pack.
class PagePipeline {
 public:
  PagePipeline(CrawlSettings settings, std::function<RenderSource(const Wiki&)> render_source);
  /// It reads wikitext without its templates, and with the usual settings.
  explicit PagePipeline(const CrawlSettings& settings);

  /// Safe on any thread.
  [[nodiscard]] Ingested process(Document document) const;

 private:
  [[nodiscard]] Ingested process_html(Document& document) const;
  [[nodiscard]] Ingested process_wikitext(Document& document) const;
  [[nodiscard]] Fetched filter_and_pack(Document& document, Article& article, std::optional<Skip> skip) const;

  CrawlSettings settings_;
  LanguageChoice language_;
  std::shared_ptr<WikitextReaders> wikitext_readers_;
};

}  // namespace wikicrawl
