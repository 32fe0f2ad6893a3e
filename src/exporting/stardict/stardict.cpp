#include "exporting/stardict/stardict.h"

#include <fmt/format.h>

#include <filesystem>

#include "base/parallel.h"
#include "corpus/dictionary.h"
#include "corpus/page_selection.h"
#include "corpus/redirects.h"
#include "exporting/manifest.h"
#include "exporting/stardict/articles.h"
#include "exporting/stardict/writer.h"
#include "text/languages.h"
#include "text/word_breaker.h"
#include "text/word_rules.h"
#include "views/page_reader.h"

namespace wikicrawl {
namespace {

/// Makes a form lead to its word, also as books commonly print it.
void add_spellings(std::string_view word, std::string_view form, std::string_view language,
                   StarDictWriter& writer) {
  writer.add_form(word, form);
  if (all_ascii(form) && !contains(form, "'")) return;
  writer.add_form(word, commonly_spelt(form, language));
  writer.add_form(word, contains(form, "'") ? replace_all(form, "'", "’") : straighten_apostrophes(form));
}

void add_entry(const Entry& entry, bool with_language, StarDictWriter& writer) {
  const bool is_form = !entry.senses.empty() && std::ranges::all_of(entry.senses, &Sense::inflected);
  writer.add(entry.word, article_of(entry, with_language), is_form);
  add_spellings(entry.word, entry.word, entry.lang_code, writer);
  for (const std::string& form : entry.forms) add_spellings(entry.word, form, entry.lang_code, writer);
  for (const Sense& sense : entry.senses) {
    for (const std::string& lemma : sense.form_of) {
      if (sense.inflected) add_spellings(lemma, entry.word, entry.lang_code, writer);
      if (!sense.inflected && has(entry.form_of, lemma)) writer.add_variant(lemma, entry.word);
    }
  }
}

void add_pages(const Snapshot& snapshot, const StarDictSource& source, StarDictWriter& writer) {
  const Redirects redirects(snapshot);
  const PageReader pages(snapshot, {}, PageReader::Needs::Blocks, [&](const PageHead& head) {
    return is_in_language(head, source.language) && source.keep_title(head.title);
  });
  pages.read(
      PageReader::Order::ByUrl, core_count(),
      [](const PageHead& /*head*/, PageView& page, unsigned /*thread*/) { return article_of(page); },
      [&](const PageHead& head, std::string_view html) {
        if (html.empty()) return;
        writer.add(head.title, html);
        Strings titles = redirects.titles_of(head.id);
        titles.push_back(head.title);
        // A book says "Hedwig" for the page "Hedwig (owl)".
        for (const std::string& title : titles)
          add_spellings(head.title, title.ends_with(')') ? before(title, " (") : title, head.lang, writer);
      });
}

std::string description_of(const CorpusOrigin& origin, const Status& status) {
  return printable(fmt::format("By the contributors of {}.{}{}", join(origin.sites, ", "),
                               origin.licences.empty() ? "" : " Licence: " + join(origin.licences, " "),
                               status.is_complete() ? "" : " The corpus is " + status.verdict()));
}

std::string name_of(const CorpusOrigin& origin, const LanguageChoice& language) {
  Strings hosts;
  for (const std::string& site : origin.sites) hosts.emplace_back(after(site, "//"));
  return join(hosts, ", ") +
         (language.code().empty() ? "" : " (" + english_language_name(language.code()) + ")");
}

}  // namespace

std::uint64_t export_stardict(const Snapshot& snapshot, const Status& status, const StarDictSource& source,
                              const std::string& path) {
  const LanguageChoice& language = source.language;
  Output info(path);
  const std::string stem = std::filesystem::path(path).replace_extension();
  StarDictWriter writer(stem);
  if (source.keep_title) {
    add_pages(snapshot, source, writer);
  } else {
    Dictionary(snapshot).for_each_entry(language, [&](Entry& entry) {
      if (source.keep_entry(entry)) add_entry(entry, language.is_any(), writer);
    });
  }
  const std::string sizes = writer.write();
  if (writer.count() == 0 && !language.is_known()) language.reject("lang", {});
  const CorpusOrigin origin = read_origin(snapshot, status);
  // Readers show the description as HTML.
  info.write(fmt::format(
      "StarDict's dict ifo file\nversion=3.0.0\nbookname={}\n{}description={}\nsametypesequence=h\n",
      printable(source.name.empty() ? name_of(origin, language) : source.name), sizes,
      replace_all(description_of(origin, status), "<", "&lt;")));
  info.sync();
  // Without its .ifo no reader sees the dictionary, so none sees old and new files together. Some readers
  // would prefer an uncompressed .dict of an earlier export.
  if (info.makes_file() && std::filesystem::remove(std::filesystem::weakly_canonical(path)))
    std::filesystem::remove(stem + ".dict");
  writer.finish();
  info.finish();
  return writer.count();
}

}  // namespace wikicrawl
