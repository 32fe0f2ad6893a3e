#include <fmt/format.h>

#include "cli/commands/commands.h"
#include "options/values.h"
#include "wikicrawl/corpus.h"
#include "wikicrawl/json.h"

namespace wikicrawl::cli {
namespace {

void write_summary(const Quality& quality, Output& output) {
  output.write_line(quality.wikitext_pages == 0
                        ? "No page is from wikitext, so nothing was rendered here."
                        : fmt::format("{} from wikitext, {} failed.", counted(quality.wikitext_pages, "page"),
                                      counted(quality.render_errors, "call")));
  const auto as_in = [](const std::string& title) {
    return title.empty() ? "" : " (as in " + printable(title) + ")";
  };
  if (quality.dictionary_pages > 0) {
    output.write_line(fmt::format(
        "Dictionary pages without an entry: {} of {}{}", with_commas(quality.pages_without_entry.count),
        with_commas(quality.dictionary_pages), as_in(quality.pages_without_entry.example_title)));
    output.write_line(fmt::format("Entries without a sense: {}{}",
                                  with_commas(quality.entries_without_sense.count),
                                  as_in(quality.entries_without_sense.example_title)));
  }
  if (const Quality::TableWords& words = quality.table_words; words.forms + words.unread > 0) {
    output.write_line(
        fmt::format("Words in tables and headword lines: {} forms, {} of headers, {} of notes, {} pronouns, "
                    "{} auxiliaries, "
                    "{} transliterations, {} unread",
                    with_commas(words.forms), with_commas(words.headers), with_commas(words.notes),
                    with_commas(words.pronouns), with_commas(words.auxiliaries),
                    with_commas(words.transliterations), with_commas(words.unread)));
  }
  if (quality.unrendered_pages > 0)
    output.write_line(fmt::format("{} not rendered yet, and not counted here. Run 'wikicrawl reextract'.",
                                  counted(quality.unrendered_pages, "page")));
  const auto list = [&](const char* heading, const std::vector<Quality::Finding>& findings) {
    if (!findings.empty()) output.write_line(fmt::format("\n{}", heading));
    for (const Quality::Finding& finding : findings)
      output.write_line(printable(fmt::format(
          "{:>11}  {}  (as in {}{}{})", with_commas(finding.count), finding.detail, finding.example_title,
          finding.example_text.empty() ? "" : ": ", finding.example_text)));
  };
  list("Lua errors", quality.lua_errors);
  list("Calls that passed a limit", quality.limits);
  list("Missing templates and modules", quality.missing_templates);
  list("What a dump cannot answer", quality.unanswered);
  list("Unknown headings", quality.unknown_headings);
  list("Unknown table headers", quality.unknown_table_headers);
  list("Words in tables that no rule took", quality.unread_words);
  list("Forms that have a page, but that their lemma does not list", quality.forms_not_listed);
  list("Forms that a lemma lists, but whose page does not name it", quality.forms_not_confirmed);
}

int run_quality(const Arguments& arguments) {
  const std::uint64_t limit = parse_count("limit", arguments.text("limit").value_or("20"));
  const Quality quality = Corpus(store_location(arguments)).quality(limit);
  print(arguments, [&](Output& output) {
    arguments.flag("json") ? output.write_line(to_json(quality)) : write_summary(quality, output);
  });
  return kExitDone;
}

}  // namespace

Command quality_command() {
  return {
      "quality",
      "List what was not understood: Lua errors, missing templates, pages without an entry, unknown headings",
      {},
      {{"limit", "N", "How many of each kind (default: 20)"}, json_flag(), output_flag()},
      {"wikicrawl quality", "wikicrawl quality --json --limit 1000"},
      run_quality};
}

}  // namespace wikicrawl::cli
