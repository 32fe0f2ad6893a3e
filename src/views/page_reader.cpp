#include "views/page_reader.h"

#include <atomic>

#include "base/error.h"
#include "base/log.h"
#include "base/parallel.h"
#include "extract/version.h"
#include "store/record_format.h"
#include "views/near_duplicates.h"
#include "views/old_pages.h"

namespace wikicrawl {

class PageReader::Pass {
 public:
  Pass(const PageReader& reader, unsigned threads, const Work& work, const Take& take)
      : reader_(reader), threads_(threads), work_(work), take_(take) {}

  void add(const PageHead& head) {
    if (!reader_.wanted_(head) || std::ranges::binary_search(reader_.near_duplicates_, head.id)) return;
    const Snapshot& snapshot = reader_.snapshot_;
    Job& job = batch_.emplace_back(Job{head, snapshot.page_part(head.id, PagePart::Text)});
    const bool is_old = head.extractor_version < kFirstVersionWithBlocks;
    old_pages_seen += is_old ? 1 : 0;
    if (is_old && reader_.needs_ == Needs::Blocks) {
      if (!old_pages_) old_pages_.emplace(snapshot);
      job.original = snapshot.page_part(head.id, PagePart::Original);
    }
    bytes_ += sizeof job + job.text.size() + job.original.size();
    if (bytes_ >= batch_bytes_) flush();
  }

  void flush() {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&](std::size_t thread) {
      for (std::size_t i = next++; i < batch_.size(); i = next++)
        run(batch_[i], static_cast<unsigned>(thread));
    };
    try {
      in_parallel(threads_, take_turns, threads_);
    } catch (const FatalError& failure) {
      std::rethrow_exception(failure.cause);
    }
    for (const Job& job : std::exchange(batch_, {})) {
      if (job.result && take_) take_(job.head, *job.result);
    }
    bytes_ = 0;
    batch_bytes_ = std::min<std::size_t>(2 * batch_bytes_, 4 << 20);
  }

  std::uint64_t old_pages_seen = 0;
  std::atomic<bool> has_any_page = false;
  std::atomic<bool> has_any_block = false;
  std::atomic<bool> has_found_references = false;

 private:
  struct Job {
    PageHead head;
    std::string text;
    std::string original{};  ///< Of a page without blocks.
    std::optional<std::string> result{};
  };

  void run(Job& job, unsigned thread) {
    const TextChoice& choice = reader_.choice_;
    std::optional<Article> article =
        job.original.empty() ? std::nullopt : old_pages_->extract(job.head, job.original);
    const bool has_blocks = reader_.needs_ != Needs::Text || choice.min_words > 0;
    if (!article) article = unpack_text(job.head, job.text, has_blocks ? Blocks::With : Blocks::Without);
    if (choice.no_disambiguation && article->structure.is_disambiguation) return;
    PageView page(std::move(*article), choice);
    has_any_page = true;
    if (!has_any_block && (choice.parts.has_all() || !page.blocks().empty())) has_any_block = true;
    if (page.has_lost_references) has_found_references = true;
    if (choice.min_words == 0 || page.has_words(choice.min_words)) job.result = work_(job.head, page, thread);
  }

  const PageReader& reader_;
  const unsigned threads_;
  const Work& work_;
  const Take& take_;
  std::optional<OldPages> old_pages_;
  std::vector<Job> batch_;
  std::size_t bytes_ = 0;
  std::size_t batch_bytes_ = 32 << 10;  ///< Small at first, so that the output starts at once.
};

PageReader::PageReader(const Snapshot& snapshot, const TextChoice& choice, Needs needs, Wanted wanted)
    : snapshot_(snapshot),
      choice_(choice),
      needs_(choice.drops_text() || choice.no_disambiguation ? Needs::Blocks : needs),
      wanted_(std::move(wanted)),
      near_duplicates_(choice.no_near_duplicates ? find_near_duplicates(snapshot, wanted_)
                                                 : std::vector<UrlId>{}) {}

void PageReader::read(Order order, unsigned threads, const Work& work, const Take& take) const {
  Pass pass(*this, threads, work, take);
  const auto add = [&](const PageHead& head) { pass.add(head); };
  order == Order::ByUrl ? snapshot_.for_each_page(add) : snapshot_.scan_pages(add);
  pass.flush();
  if (std::exchange(has_warned_, true)) return;
  if (pass.old_pages_seen > 0 && needs_ != Needs::Text)
    log::warn(
        "an older release stored {} without blocks, ids and infoboxes{}. 'wikicrawl reextract' adds them, "
        "with no request.",
        counted(pass.old_pages_seen, "page"),
        needs_ == Needs::Blocks ? ", so each export extracts those again" : "");
  if (pass.has_any_page && !pass.has_any_block)
    log::warn(
        "no page has text of the chosen kinds. '--parts all' takes its lists, tables and headings too.");
  if (choice_.no_reference_sections && pass.has_any_page && !pass.has_found_references)
    log::warn("--no-reference-sections found no such section in any page.");
}

}  // namespace wikicrawl
