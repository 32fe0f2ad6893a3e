#include "corpus/redirects.h"
#include "search/text_search.h"
#include "search/text_terms.h"
#include "store/record_format.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {
namespace terms {

Xapian::Stem stemmer_for(std::string_view language) {
  const std::string code(before(language, "-"));
  try {
    return code.size() == 2 ? Xapian::Stem(code) : Xapian::Stem();
  } catch (const Xapian::InvalidArgumentError&) {
    return {};
  }
}

std::string language(std::string_view code_or_name) { return "L" + fold_case(code_or_name).substr(0, 200); }

std::string whole_title(std::string_view title) {
  return "XT" + digest(fold_case(readable(trim(title), "")));
}

std::string whole_redirect(std::string_view title) { return "XR" + whole_title(title); }

std::string page(std::uint64_t id) { return "Q" + std::to_string(id); }

std::string readable(std::string_view text, std::string_view language) {
  std::string plain =
      contains(text, "\u0301") || contains(text, "\u0300") ? without_stress_marks(text, "") : to_nfc(text);
  if (!has_elisions(language)) return plain;
  for (const char* apostrophe : {"'", "’"})
    plain = replace_all(plain, apostrophe, std::string(apostrophe) + kWordBreak);
  return plain;
}

std::string searchable(std::string_view text, std::string_view language) {
  // Xapian does not stem capitalised words, and lacks the case rules of Turkish and Greek.
  return replace_all(replace_all(lower_case(readable(text, language), language), "ς", "σ"), "i\u0307", "i");
}

}  // namespace terms

namespace {

class TextDescriber {
 public:
  explicit TextDescriber(const Snapshot& snapshot) : snapshot_(&snapshot), wikis_(snapshot.crawl().wikis) {
    generator_.set_flags(Xapian::TermGenerator::FLAG_CJK_NGRAM);
  }

  std::optional<Xapian::Document> operator()(UrlId id) {
    const std::optional<PageHead> head = snapshot_->page_of(id);
    if (!head) return describe_redirect(snapshot_->url(id));
    const PageContent page = snapshot_->article(*head).page;
    Xapian::Document document;
    generator_.set_document(document);
    if (std::exchange(language_, page.lang) != page.lang)
      generator_.set_stemmer(terms::stemmer_for(page.lang));
    generator_.index_text(terms::searchable(page.title, page.lang), 1, terms::kTitlePrefix);
    // A word has weight 3 in the title, and 1 each in the description and the text.
    for (const auto& [text, weight] :
         {std::pair(&page.title, 3U), {&page.description, 1U}, {&page.text, 1U}}) {
      generator_.increase_termpos();
      generator_.index_text(terms::searchable(*text, page.lang), weight);
    }

    document.add_boolean_term(terms::page(id));
    document.add_boolean_term(terms::whole_title(page.title));
    document.add_boolean_term(terms::kStemmerPrefix + std::string(before(page.lang, "-")));
    for_each_headword(*head, [&](const Headword& headword) {
      for (const std::string_view name : {headword.lang_code, headword.lang})
        document.add_boolean_term(terms::language(name));
    });
    for (std::string_view tag = page.lang; head->entry_count == 0 && !tag.empty();
         tag = tag.substr(0, contains(tag, "-") ? tag.rfind('-') : 0))
      document.add_boolean_term(terms::language(tag));
    return document;
  }

 private:
  [[nodiscard]] std::optional<Xapian::Document> describe_redirect(const UrlRecord& record) const {
    const std::string title =
        record.target == 0 ? "" : title_of_redirect(wikis_, record, snapshot_->url(record.target).url);
    if (title.empty()) return std::nullopt;
    Xapian::Document document;
    Xapian::TermGenerator generator;
    generator.set_flags(Xapian::TermGenerator::FLAG_CJK_NGRAM);
    generator.set_document(document);
    generator.index_text(terms::searchable(title, ""), 1, terms::kRedirectPrefix);
    document.add_boolean_term(terms::whole_redirect(title));
    return document;
  }

  const Snapshot* snapshot_;
  Wikis wikis_;
  Xapian::TermGenerator generator_;
  std::string language_;
};

}  // namespace

const DerivedIndex::Kind kTextIndex{
    "text", 2, [](const Snapshot& snapshot) { return DerivedIndex::Describe(TextDescriber(snapshot)); }};

}  // namespace wikicrawl
