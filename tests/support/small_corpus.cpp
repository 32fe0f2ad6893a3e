#include "support/small_corpus.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/strings.h"

namespace wikicrawl::testing {
namespace {

std::string dump_page(std::string_view title, std::string_view text) {
  return fmt::format(
      "<page><title>{}</title><ns>{}</ns><revision><id>1</id><timestamp>2020-01-01T00:00:00Z</"
      "timestamp><text><![CDATA[{}]]></text></revision></page>",
      title, title.starts_with("Template:") ? 10 : 0, text);
}

std::string noun_page(std::string_view title, std::string_view rest) {
  return dump_page(title, fmt::format("==English==\n===Noun===\n{{{{noun}}}}\n# {}", rest));
}

}  // namespace

std::string SmallCorpus::dump() {
  return "<mediawiki "
         "xml:lang=\"en\"><siteinfo><sitename>Wiktionary</sitename><base>https://wiki.test/wiki/Main_Page</"
         "base><case>case-sensitive</case></siteinfo>" +
         dump_page("Template:noun",
                   "<strong class=headword lang=en>{{PAGENAME}}</strong> (''plural'' <b "
                   "lang=en>[[{{PAGENAME}}s]]</b>)") +
         dump_page("Template:label", "(<span class=ib-content>{{{1}}}</span>)") +
         noun_page("kiln", "An oven for an [[urn]]. It is hot.") + noun_page("urn", "A vase. It is old.") +
         noun_page("frak", "{{label|vulgar}} A curse.") + noun_page("Zinc", "{{label|obsolete}} A metal.") +
         dump_page("four", "==French==\n===Noun===\n# An oven.") + "</mediawiki>";
}

SmallCorpus::SmallCorpus()
    : imported(
          import_files({.store = store, .files = {folder.write("dump.xml", dump())}, .whole_wiki = true})) {}

std::string SmallCorpus::words(const WordOptions& options) const {
  Strings all;
  for (const Word& word : corpus.words(options)) all.push_back(word.word);
  return join(all, " ");
}

std::string SmallCorpus::written(OutputKind kind, const std::string& file) const {
  corpus.write({std::move(kind), folder.path(file)});
  return read_file(folder.path(file));
}

}  // namespace wikicrawl::testing
