#include "building/checks.h"

#include <fmt/format.h>

#include "corpus/degraded_pages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

bool is_over(std::uint64_t part, std::uint64_t whole, double percent) {
  return static_cast<double>(part) * 100 > percent * static_cast<double>(whole);
}

/// Returns the share of a build that this many of its pages make up. On a small wiki, a few edits pass any
/// fixed limit.
double percent_for_pages(const Build& build, double pages) {
  const std::uint64_t all = build.figure(".pages.count").value_or(0);
  return all == 0 ? 0 : 100 * pages / static_cast<double>(all);
}

std::string quoted(const Strings& words) {
  constexpr std::size_t kMostNamed = 5;
  const auto some = std::span(words).first(std::min(words.size(), kMostNamed));
  return "\"" + join({some.begin(), some.end()}, "\", \"") + "\"" +
         (words.size() > some.size() ? fmt::format(" and {} more", words.size() - some.size()) : "");
}

}  // namespace

BuildChecks::BuildChecks(const BuildFolder& folder, const BuildOptions& limits)
    : draft_(folder.draft()), limits_(limits) {
  for (const std::optional<Build>& build : {folder.latest(), folder.oldest()}) {
    if (build) earlier_.push_back(*build);
  }
}

std::string BuildChecks::since(const Build& earlier) const {
  return is_latest(earlier) ? "since the last build" : "since the oldest kept build, " + earlier.name();
}

bool BuildChecks::has_same_options(const Build& earlier, const std::string& output) const {
  const std::optional<std::uint64_t> options = earlier.figure(output + ".options");
  return !options || options == draft_.figure(output + ".options");
}

void BuildChecks::compare(const char* name, const std::string& output, const std::string& note,
                          std::uint64_t now, const Judge& judge) {
  draft_.note(note, now);
  for (const Build& earlier : earlier_) {
    const std::optional<std::uint64_t> before = earlier.figure(note);
    // A change that the latest build already has was published on purpose, with a higher limit.
    if (!before || !judge(earlier, *before, earlier_.front().figure(note).value_or(*before)).empty())
      continue;
    checks_.push_back({name, output, earlier.name(), before, now, judge(earlier, *before, now)});
  }
}

void BuildChecks::check_corpus(const Status& status) {
  const auto unless_allowed = [&](bool is_lacking, const std::string& why) {
    return is_lacking && !limits_.allow_partial ? why + " allow-partial publishes anyway." : "";
  };
  checks_.push_back({.name = "coverage",
                     .now = status.pages,
                     .failure = unless_allowed(
                         status.is_partial() || status.is_unvouched,
                         fmt::format("the coverage is {}: {}", name_of(status.coverage), status.caveat))});
  draft_.note(".finished", status.is_partial() || status.degraded.unrendered > 0 ? 0 : 1);
  DegradedPages degraded = status.degraded;
  checks_.push_back({.name = "unrendered",
                     .now = degraded.unrendered,
                     .failure = unless_allowed(degraded.unrendered > 0,
                                               counted(degraded.unrendered, "page") +
                                                   " not rendered yet. The next build goes on from here;")});

  const std::uint64_t failed = status.counters.failed_or_missing();
  checks_.push_back({.name = "missing", .now = failed});
  if (is_over(failed, status.pages + failed, limits_.max_failed_percent)) {
    checks_.back().failure = fmt::format(
        "{} given up or missing against {} stored, which is over max-failed-percent {}. See 'wikicrawl "
        "failures'{}.",
        counted(failed, "page"), with_commas(status.pages), limits_.max_failed_percent,
        status.counters.missing_for(MissingReason::IndexDelay) > 0 ? ", and include-noindex" : "");
  }

  degraded.unrendered = 0;
  if (limits_.allow_partial) degraded.stale = 0;
  checks_.push_back({.name = "degraded",
                     .now = degraded.count(),
                     .failure = degraded.are_too_many() ? describe(degraded) : ""});
  compare("degraded", "", ".degraded", degraded.failed,
          [&](const Build& earlier, std::uint64_t before, std::uint64_t now) {
            constexpr std::uint64_t kFewPages = 10;
            const bool has_jumped = now > (2 * before) + kFewPages && degraded.max_percent < 100 &&
                                    is_over(now - before, status.pages, degraded.max_percent / 2);
            return has_jumped
                       ? fmt::format(
                             "the degraded pages rose from {} to {} {}, by over half of max-degraded-percent "
                             "{}. See 'wikicrawl quality'.",
                             with_commas(before), with_commas(now), since(earlier), degraded.max_percent)
                       : "";
          });
}

void BuildChecks::check_size(const std::string& output, const std::string& note, std::uint64_t now,
                             bool is_in_rows) {
  const auto describe_change = [&](const char* verb, const Build& earlier, std::uint64_t from,
                                   std::uint64_t to) {
    return fmt::format("{} {} from {} to {} {}", output.empty() ? "the pages' text" : output, verb,
                       with_commas(from), counted(to, is_in_rows ? "row" : "byte"), since(earlier));
  };
  const auto is_strict = [&](const Build& earlier) { return is_in_rows && is_latest(earlier); };
  const auto most_shrinking = [&](const Build& earlier) {
    const double slack =
        is_strict(earlier) ? 0 : std::min(percent_for_pages(earlier, is_in_rows ? 5 : 15), 50.0);
    return std::max(limits_.max_shrink_percent, slack);
  };
  const auto most_growth = [&](const Build& earlier) {
    return std::max(limits_.max_growth_percent, percent_for_pages(earlier, 20)) *
           (is_latest(earlier) ? 1 : 2);
  };
  const std::size_t first = checks_.size();
  compare(is_in_rows ? "rows" : "bytes", output, note, now,
          [&](const Build& earlier, std::uint64_t from, std::uint64_t to) {
            const bool is_too_much = to < from && is_over(from - to, from, most_shrinking(earlier));
            return is_too_much && (is_strict(earlier) || has_same_options(earlier, output))
                       ? fmt::format("{}, by over max-shrink-percent {}.",
                                     describe_change("shrank", earlier, from, to), limits_.max_shrink_percent)
                       : "";
          });
  compare("growth", output, note, now, [&](const Build& earlier, std::uint64_t from, std::uint64_t to) {
    // A corpus that was published unfinished is expected to grow.
    const bool is_too_much = from > 0 && to > from && is_over(to - from, from, most_growth(earlier)) &&
                             earlier.figure(".finished") == 1U;
    return is_too_much && has_same_options(earlier, output)
               ? fmt::format("{}, by over max-growth-percent {}.", describe_change("grew", earlier, from, to),
                             limits_.max_growth_percent)
               : "";
  });
  for (Check& check : std::span(checks_).subspan(first)) {
    const Build& earlier = *std::ranges::find(earlier_, check.against, &Build::name);
    check.unit = is_in_rows ? "rows" : "bytes";
    check.limit_percent = check.name == "growth" ? most_growth(earlier) : most_shrinking(earlier);
  }
}

void BuildChecks::check_text(std::uint64_t pages, std::uint64_t text_bytes) {
  draft_.note(".pages.count", pages);
  check_size("", ".text.bytes", text_bytes, false);
}

void BuildChecks::check_output(const std::string& file, std::uint64_t options, std::uint64_t rows,
                               std::uint64_t bytes) {
  draft_.note(file + ".options", options >> 1U);
  checks_.push_back({.name = "rows",
                     .output = file,
                     .now = rows,
                     .failure = rows == 0 && limits_.max_shrink_percent < 100
                                    ? file + " is empty. Check its filters."
                                    : ""});
  check_size(file, file + ".count", rows, true);
  check_size(file, file + ".bytes", bytes, false);
}

void BuildChecks::check_filters(const std::string& file, const DraftList& list) {
  constexpr std::uint64_t kFewEdits = 3;
  constexpr std::uint64_t kManyUnedited = 20;
  for (const Build& earlier : earlier_) {
    if (!has_same_options(earlier, file)) continue;
    for (const auto& [filter, words] : list.unfiltered_since(earlier)) {
      if (filter == "--min-count" || filter == "--min-pages") continue;  // Words cross those every day.
      const auto removed = list.removed_by().find(filter);
      checks_.push_back({"filters", file, earlier.name(), words.removed_before,
                         removed == list.removed_by().end() ? 0 : removed->second});
      const auto passes = [&](double percent) {
        const bool is_large_share = is_over(words.listed, words.removed_before, percent);
        return percent >= 100 || (words.unedited <= kManyUnedited &&
                                  (!is_large_share || (words.unedited == 0 && words.listed <= kFewEdits)));
      };
      if (passes(limits_.max_unfiltered_percent)) {
        // A change that a raised limit lets through must not stop the next build.
        if (!passes(BuildOptions().max_unfiltered_percent)) draft_.mark_as_accepted();
        continue;
      }
      checks_.back().failure = fmt::format(
          "{} now has {} of the {} that {} removed, {}, such as {}. {} on an unedited page. See "
          "max-unfiltered-percent.",
          file, with_commas(words.listed), counted(words.removed_before, "word"), filter, since(earlier),
          quoted(words.examples), with_commas(words.unedited) + (words.unedited == 1 ? " is" : " are"));
    }
  }
}

void BuildChecks::check_words(const std::string& file, const SortedWords& words, const Strings& required,
                              const Strings& forbidden) {
  if (required.empty() && forbidden.empty()) return;
  std::map<std::string, bool> is_listed;
  for (const Strings* some : {&required, &forbidden}) {
    for (const std::string& word : *some) is_listed[straighten_apostrophes(word)] = false;
  }
  words.for_each([&](const ListedWord& listed) {
    if (const auto found = is_listed.find(straighten_apostrophes(listed.word)); found != is_listed.end())
      found->second = true;
  });
  const auto check = [&](const char* name, Strings wrong, bool must_be_listed) {
    if (wrong.empty()) return;
    std::erase_if(wrong, [&](const std::string& word) {
      return is_listed.at(straighten_apostrophes(word)) == must_be_listed;
    });
    checks_.push_back(
        {.name = name,
         .output = file,
         .now = wrong.size(),
         .failure = wrong.empty()
                        ? ""
                        : fmt::format("{} {} {}.", file, must_be_listed ? "lacks" : "has", quoted(wrong))});
  };
  check("require-words", required, true);
  check("forbid-words", forbidden, false);
}

std::vector<Check> BuildChecks::failed() const {
  std::vector<Check> failed;
  for (const Check& check : checks_) {
    const auto is_same = [&](const Check& other) {
      return other.name == check.name && other.output == check.output;
    };
    if (!check.failure.empty() && std::ranges::none_of(failed, is_same)) failed.push_back(check);
  }
  return failed;
}

Json checks_json(const std::vector<Check>& checks) {
  return objects_of(checks, [](const Check& check, Json& item) {
    item.set("check", check.name)
        .set("output", Json::or_null(check.output))
        .set("against", Json::or_null(check.against))
        .set("before", check.before)
        .set("now", check.now)
        .set("unit", Json::or_null(check.unit))
        .set("limit_percent", check.limit_percent)
        .set("passed", check.failure.empty())
        .set("message", Json::or_null(check.failure));
  });
}

}  // namespace wikicrawl
