#include "exporting/pages/dataset_card.h"

#include <fmt/format.h>

#include "base/clock.h"
#include "base/version.h"
#include "corpus/store_filters.h"
#include "views/markdown/escape.h"

namespace wikicrawl {
namespace {

constexpr std::string_view kMadeBy = "Made with wikicrawl ";

/// Returns Hugging Face's name for a licence, such as "cc-by-sa-4.0".
std::string licence_name(std::string_view url) {
  if (contains(url, "creativecommons.org/publicdomain/zero/")) return "cc0-1.0";
  if (contains(url, "gnu.org/") && contains(url, "fdl")) return "gfdl";
  const auto parts = tokens(after(url, "creativecommons.org/licenses/"), "/");
  return parts.size() < 2 ? "other" : fmt::format("cc-{}-{}", parts[0], parts[1]);
}

/// Writes the card's header. Values from the site are written as JSON, which is also YAML.
std::string yaml_header(const DatasetFacts& facts, const CorpusOptions& options) {
  Strings licences;
  for (const std::string& url : facts.origin.licences) add_once(licences, licence_name(url));
  std::string yaml = fmt::format(
      "---\npretty_name: {}\nlicense: {}\nlanguage: {}\n", Json(join(facts.origin.sites, ", ")).compact(),
      Json(licences.empty() ? Strings{"unknown"} : licences).compact(), Json(facts.languages).compact());
  yaml +=
      "configs:\n- config_name: default\n  data_files:\n  - split: train\n    path: data/train-*.jsonl.gz\n";
  yaml += "dataset_info:\n  features:\n";
  const auto add = [&](std::string_view names, std::string_view type) {
    for (const std::string_view name : split(names, ' '))
      yaml += fmt::format("  - name: {}\n    {}\n", name, type);
  };
  add("id url title description lang", "dtype: string");
  add("namespace revision fetched_at", "dtype: int64");
  add("source licence", "dtype: string");
  add("categories", "sequence: string");
  add("text duplicate_of", "dtype: string");
  add("page_id edited_at", "dtype: int64");
  add("wikidata_id", "dtype: string");
  add("redirects", "sequence: string");
  add("infoboxes",
      "list:\n    - name: title\n      dtype: string\n    - name: fields\n      list:\n"
      "      - name: name\n        dtype: string\n      - name: value\n        dtype: string");
  add("has_math", "dtype: bool");
  if (options.with_sections) {
    yaml +=
        "  - name: sections\n    list:\n    - name: heading\n      dtype: string\n    - name: level\n      "
        "dtype: int64\n"
        "    - name: text\n      dtype: string\n";
  }
  return yaml + "---\n";
}

std::string as_code(const Strings& texts) {
  Strings spans;
  for (const std::string& text : texts) spans.push_back(markdown::code_span(printable(text)));
  return join(spans, ", ");
}

Strings changes_made(const DatasetFacts& facts, const CorpusOptions& options) {
  Strings changes{"navigation, footnotes and other boilerplate"};
  if (!options.language.is_any()) changes.emplace_back("pages in other languages");
  if (facts.is_of_categories) changes.emplace_back("pages outside the chosen categories");
  if (!options.text.parts.has_all()) changes.emplace_back("some kinds of blocks");
  if (options.text.no_disambiguation) changes.emplace_back("disambiguation pages");
  if (options.text.no_reference_sections) changes.emplace_back("sections of references and links");
  if (options.text.no_near_duplicates) changes.emplace_back("duplicates and near-duplicates");
  if (options.text.min_words > 0) changes.push_back("pages under " + counted(options.text.min_words, "word"));
  return changes;
}

std::string completeness_section(const Status& status) {
  const auto plain = [](const std::string& text) { return markdown::escape(printable(text)); };
  const std::string section =
      status.is_complete() && !status.caveat.empty()
          ? fmt::format("In the corpus, {}, but {}", status.verdict(), plain(status.caveat))
          : fmt::format("The corpus is {}{}", plain(status.verdict()), status.is_complete() ? "." : "");
  const std::string filters = describe(filters_of(status.crawl.settings));
  return fmt::format(
      "\n\n## Completeness\n\n{}\n\n- `coverage`: {}\n- `degraded_pages`: {}\n- `behind`: {}\n- `filters`: "
      "{}",
      section, name_of(status.coverage), status.degraded.count(), status.counters.behind,
      filters.empty() ? "none" : as_code({filters}));
}

}  // namespace

std::string dataset_card(const DatasetFacts& facts, const Status& status, const CorpusOptions& options) {
  const CorpusOrigin& origin = facts.origin;
  std::string card = yaml_header(facts, options);
  card +=
      fmt::format("\n# Pages of {}\n\n{}, as {}. {}{}.\n\n## Source\n\nThe pages are from {}.",
                  as_code(origin.sites), counted(facts.pages, "page"),
                  options.as_markdown ? "Markdown" : "plain text", kMadeBy, version(), as_code(origin.sites));
  if (origin.first_fetched_at)
    card += fmt::format(" They date from {} to {}.", before(iso_time(*origin.first_fetched_at), "T"),
                        before(iso_time(*origin.last_fetched_at), "T"));
  card += completeness_section(status);
  card += fmt::format("\n\nLeft out: {}.\n\n## Licence and attribution\n\n",
                      join(changes_made(facts, options), "; "));
  card += origin.licences.empty()
              ? "The source names no licence. Ask its operators before you publish this text.\n"
              : "The text is under " + as_code(origin.licences) + ".\n";
  card +=
      "Its authors are the contributors of each page, who are listed in the history of the page at its "
      "`url`.\n"
      "When you reuse a page, give that address and its `licence`, and say that the text was changed.\n\n"
      "## Fields\n\n"
      "No field is ever null: an unknown text is empty, and an unknown number is 0.\n"
      "`id` is a hash of the `url`, so a page keeps it in every export. `fetched_at` and `edited_at` are in "
      "seconds since "
      "1970.\n"
      "`duplicate_of` is the `url` of another page with the same text.\n";
  return card;
}

bool is_dataset_card(std::string_view text) { return contains(text, kMadeBy); }

}  // namespace wikicrawl
