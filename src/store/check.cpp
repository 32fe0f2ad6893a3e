#include "store/check.h"

#include <map>

#include "base/error.h"
#include "base/hash.h"
#include "model/accounting.h"
#include "model/rate_group.h"
#include "store/migrations.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

void require(bool holds, const char* otherwise) {
  if (!holds) fail_damaged(otherwise);
}

class Checker {
 public:
  Checker(const Snapshot& snapshot, const CheckHooks& hooks) : snapshot_(snapshot), hooks_(hooks) {}

  void run() {
    hooks_.on_progress("the settings", 0);
    attempt("the settings", [&] {
      for (const Wiki& wiki : snapshot_.crawl().wikis) static_cast<void>(snapshot_.wiki_settings(wiki));
      for (const std::string& site : snapshot_.crawl().sites)
        static_cast<void>(snapshot_.rate_group(rate_group_of(url_of_authority(site))));
    });
    if (!attempt("the counters", [&] { counters_ = snapshot_.counters(); })) return;
    bool all_are_read = true;
    for (UrlId id = 1; id <= counters_.last_id; ++id) {
      if (id % 256 == 1) hooks_.on_progress("the URLs and pages", id - 1);
      UrlRecord record;
      const bool is_read = attempt("URL number " + std::to_string(id), [&] { record = snapshot_.url(id); });
      all_are_read &= is_read;
      if (is_read) check_url(id, record);
    }
    hooks_.on_progress("the indexes", 0);
    if (!all_are_read) return;
    compare_counters();
    if (attempt("the indexes", [&] { snapshot_.check_index_sizes(); }) && !has_found_damage_)
      attempt("the tables", [&] { snapshot_.check_tables(); });
  }

 private:
  template <typename Check>
  bool attempt(const std::string& subject, const Check& check, const char* part = "") {
    try {
      check();
      return true;
    } catch (const NewerStore&) {
      throw;
    } catch (const SnapshotLost&) {
      throw;
    } catch (const Error& error) {
      hooks_.on_damage(fmt::format("{}{}: {}", subject, part, error.cause()));
      has_found_damage_ = true;
      require_working_snapshot();
      return false;
    }
  }

  void require_working_snapshot() const {
    try {
      static_cast<void>(snapshot_.page_count());
    } catch (const Error&) {
      fail_damaged("the store is damaged so that the rest cannot be checked",
                   "Run 'wikicrawl repair', or restore a backup.");
    }
  }

  void check_url(UrlId id, const UrlRecord& record) {
    ++counted_[record.state == UrlState::Skipped ? record.skip : SkipReason::None][record.state];
    missing_ += why_missing(record) != MissingReason::None ? 1 : 0;
    attempt(record.url, [&] {
      require(record.id == id && snapshot_.find_url(record.url) == id,
              "the visited set does not lead to its record");
      require(snapshot_.is_indexed(record), "it is missing from the queue or from the index of states");
      require(std::max(record.referrer, record.target) <= counters_.last_id,
              "it refers to a URL that is missing");
      for (const UrlId link : snapshot_.links(id))
        require(link != 0 && link <= counters_.last_id, "it links to a URL that is missing");
    });
    std::optional<PageHead> head;
    attempt(record.url, [&] {
      head = snapshot_.page_of(id);
      require(head || record.state != UrlState::Stored, "its page is missing");
      require(!head || (head->id == id && head->url == record.url), "it has another URL's page");
    });
    if (head) check_page(record.url, *head);
  }

  void check_page(const std::string& url, const PageHead& head) {
    ++pages_;
    outside_pages_ += head.outside ? 1 : 0;
    const bool is_unrendered =
        is_from_wikitext(head.source) && !counters_.rendering.is_current(head.rendering);
    unrendered_ += is_unrendered ? 1 : 0;
    degraded_ += head.rendering.is_degraded && !is_unrendered && !head.outside ? 1 : 0;
    attempt(
        url,
        [&] {
          const std::string text = snapshot_.structured_article(head).page.text;
          require(head.text_digest == (text.empty() ? "" : digest(text)), "it does not match its digest");
        },
        ", its text");
    attempt(
        url,
        [&] {
          std::size_t headwords = 0;
          const std::vector<Entry> entries = snapshot_.entries(head);
          for_each_headword(head, [&](const Headword& headword) {
            require(headwords < entries.size() && entries[headwords++].word == headword.word,
                    "they do not match the headwords");
          });
          require(entries.size() == head.entry_count && headwords == entries.size(), "some are missing");
        },
        ", its entries");
    attempt(
        url,
        [&] {
          const PageBody body = unpack_original(snapshot_.page_part(head.id, PagePart::Original)).body;
          require(!is_compressed(body) || decoded_bytes(body).status != Inflated::Status::Damaged,
                  "its gzip stream is damaged");
        },
        ", as it was fetched");
  }

  void compare_counters() {
    const auto compare = [&](std::string_view name, std::uint64_t noted, std::uint64_t found) {
      if (noted != found)
        hooks_.on_damage(fmt::format("the counters: {} is {}, but there are {}", name, noted, found));
    };
    auto& states = counted_[SkipReason::None];
    compare("pages", snapshot_.page_count(), pages_);
    compare("outside pages", counters_.outside_pages, outside_pages_);
    if (counts_renderings(snapshot_)) {
      compare("unrendered pages", counters_.rendering.unrendered(), unrendered_);
      compare("degraded pages", counters_.rendering.degraded() + counters_.degraded_html_pages, degraded_);
    }
    compare("queued", counters_.queued, states[UrlState::Queued]);
    compare("redirects", counters_.redirects, states[UrlState::Redirect]);
    compare("missing", counters_.missing_pages(), missing_);
    compare("wanted", counters_.wanted_texts, states[UrlState::Wanted]);
    compare("held", counters_.held, states[UrlState::Held]);
    compare("gone", counters_.gone, states[UrlState::Gone]);
    compare("failed", counters_.failed, states[UrlState::Failed]);
    for (const auto& [skip, count] : counters_.skipped)
      compare(name_of(skip), count, counted_[skip][UrlState::Skipped]);
  }

  const Snapshot& snapshot_;
  const CheckHooks& hooks_;
  Counters counters_;
  std::map<SkipReason, std::map<UrlState, std::uint64_t>> counted_;  ///< By the reason for a skip.
  bool has_found_damage_ = false;
  std::uint64_t missing_ = 0;
  std::uint64_t pages_ = 0;
  std::uint64_t unrendered_ = 0;
  std::uint64_t degraded_ = 0;
  std::uint64_t outside_pages_ = 0;
};

}  // namespace

void check_store(const Snapshot& snapshot, const CheckHooks& hooks) { Checker(snapshot, hooks).run(); }

std::string first_damage(const Snapshot& snapshot) {
  struct Found : std::runtime_error {
    using std::runtime_error::runtime_error;
  };
  try {
    check_store(snapshot,
                {[](const std::string& damage) { throw Found(damage); }, [](const char*, std::uint64_t) {}});
  } catch (const Found& found) {
    return found.what();
  }
  return "";
}

}  // namespace wikicrawl
