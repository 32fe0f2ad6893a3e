#include "rendering/stored_pages.h"

#include "base/error.h"
#include "corpus/import_gaps.h"
#include "engines/mediawiki/layout.h"
#include "engines/mediawiki/titles.h"
#include "engines/namespaces.h"
#include "model/raw_page_key.h"
#include "rendering/workers/worker_renderer.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

using wikitext::SourceText;
using wikitext::Title;

bool is_gone(const UrlRecord& record) { return record.state == UrlState::Gone; }

/// Returns where the URL redirects to, or 0. A redirect holds until a new response replaces it.
UrlId target_of(const UrlRecord& record) {
  return record.state == UrlState::Redirect ? record.target : record.last_target;
}

/// Gives templates the store's pages. It looks for an article in the corpus first, and for any other page
/// only among the raw pages.
class StoredPages final : public wikitext::PageSource {
 public:
  StoredPages(SharedSnapshot& store, Wiki wiki, bool is_whole, const CrawlSettings& settings)
      : store_(store),
        wiki_(std::move(wiki)),
        is_whole_(is_whole),
        leaves_articles_out_(!settings.categories.empty() || !settings.scope.include.empty() ||
                             !settings.scope.exclude.empty() || settings.scope.max_depth != kNoDepthLimit ||
                             !wants_namespace(settings.scope, &wiki_, 0)) {}

  [[nodiscard]] bool has_all_templates() const override { return is_whole_; }

  [[nodiscard]] std::optional<SourceText> read(const Title& title) const override {
    return with_store([&](const Snapshot& store) -> std::optional<SourceText> {
      const std::optional<UrlRecord> record = record_of(store, title);
      if (record && is_gone(*record)) return std::nullopt;
      if (record && target_of(*record) != 0) return redirect_to(store.url(target_of(*record)).url);
      if (const auto head = record ? store.page_of(record->id) : std::nullopt;
          head && is_from_wikitext(head->source))
        return SourceText{
            decoded_bytes(unpack_original(store.page_part(head->id, PagePart::Original)).body).bytes};
      const std::string packed = raw_page(store, title);
      if (packed.empty()) return std::nullopt;
      RawPage page = unpack_raw_page(packed);
      return SourceText{std::move(page.text), std::move(page.redirect)};
    });
  }

  [[nodiscard]] bool exists(const Title& title) const override {
    return with_store([&](const Snapshot& store) {
      const std::optional<UrlRecord> record = record_of(store, title);
      if (record && is_gone(*record)) return false;
      return (record && (target_of(*record) != 0 || store.page_of(record->id))) ||
             !raw_page(store, title).empty();
    });
  }

  [[nodiscard]] bool is_unknown(const Title& title, std::string_view full_title,
                                bool needs_text) const override {
    if (mediawiki::is_kept_for_templates(title.namespace_id)) return false;
    return with_store([&](const Snapshot& store) {
      if (title.namespace_id == 0 && knows_article(store, title, needs_text)) return false;
      const UrlId request =
          store.find_url(mediawiki::text_request_url(wiki_, title.namespace_id, full_title));
      return request == 0 || store.url(request).answered_at == 0;
    });
  }

 private:
  /// Returns whether what the store has of it is kept current with the corpus, and so needs no text request.
  [[nodiscard]] bool knows_article(const Snapshot& store, const Title& title, bool needs_text) const {
    const std::optional<UrlRecord> record = record_of(store, title);
    if (!record || record->skip == SkipReason::NotImported) return !leaves_articles_out_;
    if (const std::optional<PageHead> head = store.page_of(record->id))
      return !needs_text || is_from_wikitext(head->source);
    if (is_gone(*record) || target_of(*record) != 0) return true;
    const std::string packed = store.raw_page(raw_page_key(wiki_, 0, title.text));
    if (!packed.empty()) return record->revision != 0 && unpack_raw_page(packed).revision == record->revision;
    // A queued page is rendered into the pages that read it when it arrives.
    return record->state != UrlState::Skipped && record->revision == 0;
  }

  template <typename Read>
  std::invoke_result_t<Read, const Snapshot&> with_store(const Read& read) const {
    try {
      const std::scoped_lock lock(store_.mutex);
      return read(*store_.snapshot);
    } catch (const Error&) {
      throw FatalError();
    }
  }

  [[nodiscard]] std::optional<UrlRecord> record_of(const Snapshot& store, const Title& title) const {
    const UrlId id =
        title.namespace_id == 0 ? store.find_url(mediawiki::url_of(wiki_.layout, title.text)) : 0;
    return id != 0 ? std::optional(store.url(id)) : std::nullopt;
  }

  [[nodiscard]] std::string raw_page(const Snapshot& store, const Title& title) const {
    if (title.is_in_library())
      return store.raw_page(raw_page_key(library_wiki(title.interwiki), title.namespace_id, title.text));
    return store.raw_page(raw_page_key(wiki_, title.namespace_id, title.text));
  }

  /// Writes the wikitext of a redirect, of which the store keeps only the target.
  [[nodiscard]] SourceText redirect_to(const std::string& url) const {
    const std::string target =
        mediawiki::address_of(wiki_.layout, require_url(url)).value_or(PageAddress{}).title;
    return {"#REDIRECT [[" + target + "]]", target};
  }

  SharedSnapshot& store_;
  const Wiki wiki_;
  const bool is_whole_;
  const bool leaves_articles_out_;
};

}  // namespace

bool has_all_templates(const CrawlSettings& settings, const Counters& counters, const std::string& origin) {
  const auto is_listed = [&](const PageListing& listing) {
    return listing.origin == origin && listing.is_complete &&
           (listing.kind == SourceKind::Api || listing.kind == SourceKind::ApiCategories);
  };
  if (keeps_templates(settings, counters) && find_source<PageListing>(counters.sources, is_listed) != nullptr)
    return true;
  const auto is_whole = [&](const ImportedFile& file) { return file.origin == origin && file.is_complete(); };
  return counters.rendering.has_templates &&
         find_source<ImportedFile>(counters.sources, is_whole) != nullptr &&
         import_gap(counters.sources).empty();
}

RenderSource stored_render_source(SharedSnapshot& store, const Wiki& wiki, std::function<bool()> is_stopped) {
  const std::scoped_lock lock(store.mutex);
  const Counters counters = store.snapshot->counters();
  const CrawlSettings settings = store.snapshot->crawl().settings;
  RenderSource source{std::make_unique<StoredPages>(
                          store, wiki, has_all_templates(settings, counters, wiki.origin()), settings),
                      counters.rendering.newest_edit,
                      settings.only_lang,
                      store.snapshot->wiki_settings(wiki),
                      settings.variant,
                      std::move(is_stopped)};
  for (const ImportedFile* file : all_of_type<ImportedFile>(counters.sources)) {
    if (file->origin == wiki.origin()) source.now = std::max(source.now, file->newest_edit);
  }
  return source;
}

std::unique_ptr<WikitextReader> make_stored_reader(SharedSnapshot& store, const Wiki& wiki,
                                                   std::function<bool()> is_stopped) {
  RenderSource source = stored_render_source(store, wiki, std::move(is_stopped));
  const std::string only_lang = source.only_lang;
  return std::make_unique<WikitextReader>(wiki, only_lang,
                                          std::make_unique<workers::WorkerRenderer>(wiki, std::move(source)));
}

}  // namespace wikicrawl
