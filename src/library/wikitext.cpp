#include "wikicrawl/wikitext.h"

#include "base/error.h"
#include "engines/engines.h"
#include "html/entities.h"
#include "library/call.h"
#include "rendering/stored_pages.h"
#include "rendering/workers/worker_main.h"
#include "rendering/workers/worker_renderer.h"
#include "text/unicode.h"
#include "views/markdown/pieces.h"

namespace wikicrawl {
namespace {

constexpr const char* kNoHost = "wiki.invalid";

Wiki chosen_wiki(const Wikis& wikis, const std::string& site) {
  Strings hosts;
  for (const Wiki& wiki : wikis) {
    if (wiki.engine != EngineKind::MediaWiki) continue;
    hosts.push_back(wiki.layout.base.authority());
    if (site.empty() ? wikis.size() == 1 : site == hosts.back() || site == wiki.origin()) return wiki;
  }
  if (hosts.empty()) fail_usage("the store holds no MediaWiki", "Import the wiki's dump into it.");
  fail_option("site", "must name one of the store's wikis", "It has " + join(hosts, ", ") + ".");
}

Wiki wiki_without_store(const std::string& lang) {
  const LanguageChoice language(lang);
  language.require_plausible("lang");
  return {.layout = {Url{"https", kNoHost, "", "/wiki/"}}, .language = language.code()};
}

void warn_of_problems(const std::vector<RenderProblem>& problems) {
  constexpr std::array kLeads{"Lua error", "over a limit", "missing", "not known without the wiki"};
  for (const RenderProblem& problem : problems)
    log::warn("{}: {}", kLeads.at(static_cast<std::size_t>(problem.kind)), problem.detail);
}

/// Gives each link to a page its address. The renderer writes only the title, and any fragment as "./#...".
std::string with_addresses(std::string_view html, const Wiki& wiki) {
  constexpr std::string_view kStart = "<a title=\"";
  constexpr std::string_view kFragment = " href=\"./";
  std::string done;
  while (contains(html, kStart)) {
    const std::string_view title = before(after(html, kStart), "\"");
    std::string url = mediawiki_engine().page_url(wiki, html::decode_attribute(title));
    if (wiki.layout.base.host == kNoHost) url.erase(0, wiki.origin().size());
    done.append(html.begin(), title.end() + 1).append(" href=\"").append(replace_all(url, "&", "&amp;"));
    html = {title.end() + 1, html.end()};
    if (html.starts_with(kFragment)) {
      html.remove_prefix(kFragment.size());
    } else {
      done += '"';
    }
  }
  return done.append(html);
}

std::string render_with(WikitextReader& reader, std::string_view text, const WikitextOptions& options) {
  const std::string title = mediawiki_engine().canonical_title(reader.wiki(), options.title);
  if (title.empty()) fail_option("title", fmt::format("'{}' is no valid title", printable(options.title)));
  if (options.format == WikitextOptions::Format::Html) {
    const wikitext::RenderedPage page = reader.render({text, title});
    warn_of_problems(page.problems);
    return with_addresses(replace_all(page.html, kHoleMark, ""), reader.wiki());
  }
  Article article = reader.read({text, title});
  warn_of_problems(article.render_problems);
  if (options.format == WikitextOptions::Format::Text) return to_public(article).text;
  return markdown::write_page(PageView(std::move(article), {}), {});
}

}  // namespace

struct WikitextRenderer::State {
  /// Scope guard that lends a snapshot to the reader. The store is open only during a call.
  class Loan {
   public:
    Loan(SharedSnapshot& shared, const Store& store) : shared_(shared) {
      shared_.snapshot = store.snapshot();
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { shared_.snapshot.reset(); }

   private:
    SharedSnapshot& shared_;
  };

  std::string render_with_store(std::string_view text, const WikitextOptions& options) {
    const auto store = open_store(location, Access::Read);
    const Loan loan(shared, *store);
    const Snapshot& snapshot = *shared.snapshot;
    const Wiki wiki = chosen_wiki(snapshot.crawl().wikis, options.site);
    const Counters counters = snapshot.counters();
    const std::string version =
        fmt::format("{} {} {}", snapshot.identity(), counters.last_change, counters.rendering.generation());
    if (!reader || reader->wiki() != wiki || version != reader_version) {
      RenderSource source = stored_render_source(shared, wiki, [this] { return should_stop(); });
      source.only_lang.clear();
      reader = std::make_unique<WikitextReader>(
          wiki, "", std::make_unique<workers::WorkerRenderer>(wiki, std::move(source)));
      reader_version = version;
    }
    return render_with(*reader, text, options);
  }

  std::string location;
  std::mutex mutex;
  std::function<bool()> should_stop;  ///< That of the current call.
  SharedSnapshot shared;
  std::unique_ptr<WikitextReader> reader;
  std::string reader_version;  ///< Of the store that the reader has read.
};

WikitextRenderer::WikitextRenderer(std::string store) : state_(new State{std::move(store)}) {}

WikitextRenderer::~WikitextRenderer() = default;

std::string WikitextRenderer::render(std::string_view wikitext, const WikitextOptions& options,
                                     const Observer& observer) try {
  const Call call(observer);
  if (!is_valid_utf8(wikitext)) fail_input("the wikitext is not UTF-8");
  if (state_->location.empty()) {
    WikitextReader reader(wiki_without_store(options.lang), {.now = SystemClock().unix_time()});
    return render_with(reader, wikitext, options);
  }
  const std::scoped_lock lock(state_->mutex);
  state_->should_stop = call.stop_check();
  return state_->render_with_store(wikitext, options);
} catch (const FatalError& failure) {
  std::rethrow_exception(failure.cause);
} catch (const workers::RenderingStopped&) {
  fail_stopped();
}

void set_worker_program(const std::string& path) { workers::worker_program() = path; }

}  // namespace wikicrawl
