#include "exporting/pages/corpus_pages.h"

#include <atomic>

#include "base/error.h"
#include "base/log.h"
#include "base/parallel.h"
#include "corpus/page_records.h"
#include "corpus/page_selection.h"
#include "exporting/pages/near_duplicates.h"
#include "exporting/pages/unwanted_parts.h"
#include "extract/markdown/escape.h"
#include "extract/markdown/page.h"
#include "extract/page_text.h"
#include "store/record_format.h"
#include "text/word_breaker.h"

namespace wikicrawl {
namespace {

std::string plain_text(const TextSections& sections) {
  std::string text;
  for (const TextSection& section : sections) {
    for (const std::string* part : {&section.heading, &section.text}) {
      if (!part->empty()) text.append(text.empty() ? "" : "\n").append(*part);
    }
  }
  return text;
}

bool has_words(const Page& page, std::uint64_t least) {
  std::uint64_t count = 0;
  WordBreaker breaker(page.lang);
  for (std::string_view rest = page.text; !rest.empty() && count < least; rest = after(rest, "\n"))
    breaker.split(before(rest, "\n"), [&](std::string_view /*word*/) { ++count; });
  return count >= least;
}

/// Filters and shapes pages a batch at a time, on all cores.
class PageShaper {
 public:
  PageShaper(const Snapshot& snapshot, const CorpusOptions& options,
             const std::function<void(const CorpusPage&)>& visit)
      : snapshot_(snapshot), options_(options), visit_(visit) {
    if (options.no_disambiguation || needs_sections()) html_.emplace(snapshot);
  }

  void add(const PageHead& head, Page page) {
    if (!html_ && options_.min_words == 0) return visit_({std::move(page), {}});
    constexpr std::size_t kBytesInABatch = 8 << 20;
    Job& job = batch_.emplace_back(Job{head, {std::move(page), {}}});
    if (html_) job.original = snapshot_.page_part(head.id, PagePart::Original);
    bytes_ += sizeof job + job.original.size() + job.result.page.text.size();
    if (bytes_ >= kBytesInABatch) flush();
  }

  void flush() {
    try {
      in_parallel(batch_.size(), [&](std::size_t i) { batch_[i].is_kept = shape(batch_[i]); }, core_count());
    } catch (const FatalError& failure) {
      std::rethrow_exception(failure.cause);
    }
    for (const Job& job : std::exchange(batch_, {})) {
      if (job.is_kept) visit_(job.result);
    }
    bytes_ = 0;
  }

 private:
  struct Job {
    PageHead head;
    CorpusPage result;
    std::string original{};
    bool is_kept = false;
  };

  [[nodiscard]] bool needs_sections() const {
    return options_.no_reference_sections || options_.with_sections || options_.as_markdown;
  }

  std::optional<PageHtml> html_of(const Job& job) {
    if (!html_) return std::nullopt;
    Original original = unpack_original(job.original);
    try {
      return html_->read(job.head, std::move(original));
    } catch (const Error& error) {
      log::warn("{} is exported without its structure: {}", job.head.url, error.what());
      return std::nullopt;
    }
  }

  bool shape(Job& job) {
    auto& [page, sections] = job.result;
    const std::optional<PageHtml> html = html_of(job);
    if (options_.no_disambiguation && is_disambiguation(page, html ? &*html : nullptr)) return false;
    if (options_.no_reference_sections || (options_.with_sections && !options_.as_markdown))
      sections = html ? read_sections(html->content(), *html->engine) : TextSections{{"", 0, page.text}};
    if (options_.no_reference_sections) {
      remove_reference_sections(sections);
      page.text = plain_text(sections);
    }
    if (options_.min_words > 0 && !has_words(page, options_.min_words)) return false;
    if (options_.as_markdown) {
      sections = html ? markdown::read_sections(html->content(), *html->engine)
                      : TextSections{{"", 0, markdown::paragraphs(page.text)}};
      if (options_.no_reference_sections) remove_reference_sections(sections);
      page.text = markdown::write_page(page.title, sections);
    }
    std::erase_if(sections,
                  [](const TextSection& section) { return section.level == 0 && section.text.empty(); });
    return true;
  }

  const Snapshot& snapshot_;
  const CorpusOptions& options_;
  const std::function<void(const CorpusPage&)>& visit_;
  std::optional<StoredHtml> html_;
  std::vector<Job> batch_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::uint64_t for_each_corpus_page(const Snapshot& snapshot, const CorpusOptions& options,
                                   const std::function<void(const CorpusPage&)>& visit) {
  const PageRecords records(snapshot);
  const auto is_candidate = [&](const PageHead& head) {
    return is_in_language(head, options.language) && !records.duplicates.original_of(head.id);
  };
  const std::vector<UrlId> near_duplicates =
      options.no_near_duplicates ? find_near_duplicates(snapshot, is_candidate) : std::vector<UrlId>{};
  std::uint64_t count = 0;
  const std::function<void(const CorpusPage&)> counting_visit = [&](const CorpusPage& page) {
    ++count;
    visit(page);
  };
  PageShaper shaper(snapshot, options, counting_visit);
  StringSet languages;
  bool any_in_language = false;
  snapshot.for_each_page([&](const PageHead& head) {
    if (!any_in_language) languages.insert(head.lang);
    if (!is_in_language(head, options.language)) return;
    any_in_language = true;
    Page page = records.record_of(head, snapshot.article(head));
    if (page.duplicate_of && (options.no_duplicates || options.no_near_duplicates)) return;
    if ((options.no_duplicates && page.text.empty()) || std::ranges::binary_search(near_duplicates, head.id))
      return;
    shaper.add(head, std::move(page));
  });
  shaper.flush();

  if (count > 0) return count;
  if (!any_in_language && !options.language.is_known()) options.language.reject("lang", {});
  if (any_in_language) log::warn("the filters left no page.");
  if (!any_in_language && !languages.empty())
    log::warn("--lang left no page. The store has {}.", describe_languages(languages));
  return 0;
}

}  // namespace wikicrawl
