#include "extract/dictionary/edition_spec.h"

#include <toml++/toml.h>

#include "base/error.h"

namespace wikicrawl {
namespace {

void keys(auto& key, EditionSpec::Languages::Spelling& to) {
  key("locale", to.locale);
  key("text", to.text);
  key("replacement", to.replacement);
}

void keys(auto& key, EditionSpec::FormOf::Kind& to) {
  key("kind", to.kind);
  key("label", to.label);
  key("words", to.words);
}

void keys(auto& key, StandInSpec& to) {
  key("names", to.names);
  key("language-first", to.language_first);
  key("text", to.text);
}

void keys(auto& key, EditionSpec::Languages& to) {
  key("levels", to.levels);
  key("in-brackets", to.in_brackets);
  key("name-or-code-in-brackets", to.name_or_code_in_brackets);
  key("mark", to.mark);
  key("name-prefixes", to.name_prefixes);
  key("name-spellings", to.name_spellings);
  key("names", to.names);
}

void keys(auto& key, EditionSpec::Headings& to) {
  key("run-in", to.run_in);
  key("pos-by-prefix", to.pos_by_prefix);
  key("pos-mark", to.pos_mark);
  key("unknown-are-pos", to.unknown_are_pos);
  key("have-tags", to.have_tags);
  key("proper-noun-words", to.proper_noun_words);
  key("form-prefixes", to.form_prefixes);
  key("variant-prefixes", to.variant_prefixes);
  key("error-prefixes", to.error_prefixes);
  key("parts-of-speech", to.parts_of_speech);
  key("inflected-forms", to.inflected_forms);
  key("sections", to.sections);
  key("relations", to.relations);
}

void keys(auto& key, EditionSpec::Headword& to) {
  key("mark", to.mark);
  key("gender", to.gender);
  key("forms", to.forms);
  key("not-forms", to.not_forms);
  key("not-noun-forms", to.not_noun_forms);
  key("labels-are-marked", to.labels_are_marked);
  key("transliteration", to.transliteration);
}

void keys(auto& key, EditionSpec::Senses& to) {
  key("lists", to.lists);
  key("fallback-lists", to.fallback_lists);
  key("are-numbered", to.are_numbered);
  key("have-a-section", to.have_a_section);
  key("nest-in-dl", to.nest_in_dl);
  key("drop", to.drop);
  key("ends", to.ends);
  key("placeholders", to.placeholders);
  key("bare-forms", to.bare_forms);
  key("soft-redirects", to.soft_redirects);
}

void keys(auto& key, EditionSpec::Labels& to) {
  key("styles", to.styles);
  key("templates", to.templates);
  key("mark", to.mark);
  key("joiners", to.joiners);
  key("phrases", to.phrases);
  key("limits", to.limits);
  key("are-english", to.are_english);
  key("names", to.names);
  key("fillers", to.fillers);
}

void keys(auto& key, EditionSpec::FormOf& to) {
  key("mark", to.mark);
  key("link", to.link);
  key("weak-mark", to.weak_mark);
  key("grammar-words", to.grammar_words);
  key("phrases", to.phrases);
  key("joiners", to.joiners);
  key("grammar-comes-first", to.grammar_comes_first);
  key("kinds", to.kinds);
  key("parts-of-speech", to.parts_of_speech);
}

void keys(auto& key, EditionSpec::Pronunciations& to) {
  key("ipa", to.ipa);
  key("ipa-names", to.ipa_names);
  key("ipa-has-delimiters", to.ipa_has_delimiters);
  key("not-ipa", to.not_ipa);
  key("hyphenation", to.hyphenation);
  key("not-accents", to.not_accents);
  key("accent-before-colon", to.accent_before_colon);
  key("accent-follows", to.accent_follows);
  key("follows-entries", to.follows_entries);
  key("is-under-language", to.is_under_language);
  key("accents", to.accents);
  key("romanization", to.romanization);
}

void keys(auto& key, EditionSpec::Examples& to) {
  key("mark", to.mark);
  key("text", to.text);
  key("drop", to.drop);
  key("lists", to.lists);
  key("quotations-in-bullets", to.quotations_in_bullets);
  key("quotation-text", to.quotation_text);
  key("source", to.source);
  key("transliteration", to.transliteration);
  key("translation", to.translation);
  key("placeholders", to.placeholders);
}

void keys(auto& key, EditionSpec::Translations& to) {
  key("title", to.title);
  key("drop", to.drop);
  key("not-senses", to.not_senses);
  key("scripts", to.scripts);
  key("need-lang", to.need_lang);
  key("share-markup", to.share_markup);
}

void keys(auto& key, EditionSpec::Relations& to) { key("drop", to.drop); }

void keys(auto& key, EditionSpec::Etymology& to) {
  key("follows-entries", to.follows_entries);
  key("placeholders", to.placeholders);
  key("empty-texts", to.empty_texts);
}

void keys(auto& key, EditionSpec::Inflections& to) {
  key("table", to.table);
  key("drop", to.drop);
  key("drop-other-links", to.drop_other_links);
  key("needs-lang", to.needs_lang);
  key("not-tables", to.not_tables);
  key("not-rows", to.not_rows);
  key("auxiliaries", to.auxiliaries);
  key("page-prefix", to.page_prefix);
  key("page-parts-of-speech", to.page_parts_of_speech);
  key("tags", to.tags);
  key("transliteration", to.transliteration);
  key("placeholders", to.placeholders);
}

void keys(auto& key, EditionSpec::Titles& to) {
  key("unsupported", to.unsupported);
  key("split", to.split);
  key("subpages", to.subpages);
}

void keys(auto& key, EditionSpec::StandIns& to) {
  key("only-listed", to.only_listed);
  key("templates", to.templates);
}

void keys(auto& key, EditionSpec& to) {
  key("also-for", to.also_for);
  key("not-categories", to.not_categories);
  key("languages", to.languages);
  key("headings", to.headings);
  key("headword", to.headword);
  key("senses", to.senses);
  key("labels", to.labels);
  key("form-of", to.form_of);
  key("pronunciation", to.pronunciation);
  key("examples", to.examples);
  key("translations", to.translations);
  key("relations", to.relations);
  key("etymology", to.etymology);
  key("inflection", to.inflection);
  key("titles", to.titles);
  key("stand-ins", to.stand_ins);
}

/// Reads each TOML value as the type of its member.
class SpecReader {
 public:
  SpecReader(std::string_view file_name, EditionSpec& spec) : file_name_(file_name), spec_(spec) {}

  template <typename Struct>
  void read(const toml::node& node, Struct& to) const {
    const toml::table& table = as<toml::table>(node, "a table");
    std::vector<std::string_view> known;
    const auto read_key = [&](std::string_view key, auto& member) {
      known.push_back(key);
      if (const toml::node* value = table.get(key)) read(*value, member);
    };
    keys(read_key, to);
    for (const auto& [key, value] : table) {
      if (!has(known, key.str())) reject(value, fmt::format("unknown key '{}'", key.str()));
    }
  }

 private:
  void read(const toml::node& node, bool& to) const { to = as<bool>(node, "true or false").get(); }
  void read(const toml::node& node, int& to) const {
    to = static_cast<int>(as<std::int64_t>(node, "a number").get());
  }
  void read(const toml::node& node, std::string& to) const { to = as<std::string>(node, "a string").get(); }
  void read(const toml::node& node, FormKind& to) const {
    to = static_cast<FormKind>(
        1 + index_of(as<std::string>(node, "a string").get(), "inflection variant error derived", node));
  }

  template <typename Item>
  void read(const toml::node& node, std::vector<Item>& to) const {
    for (const toml::node& item : as<toml::array>(node, "a list")) read(item, to.emplace_back());
  }

  void read(const toml::node& node, Phrases& to) const {
    for (const std::string& text : strings_in(node)) to.add(text);
  }

  void read(const toml::node& node, html::Selectors& to) const {
    for (const std::string& text : strings_in(node)) {
      const std::string_view kept = spec_.selector_texts.emplace_front(text);
      to.add({&kept, 1});
    }
  }

  void read(const toml::node& node, EditionSpec::Labels::Styles& to) const {
    const std::array styles{&to.brackets, &to.colon, &to.abbreviations, &to.term};
    for (const std::string& name : strings_in(node))
      *styles.at(index_of(name, "brackets colon abbreviations term", node)) = true;
  }

  template <typename Value>
  void read(const toml::node& node, WordsFor<Value>& to) const {
    std::vector<std::pair<std::string_view, const toml::node*>> lines;
    for (const auto& [key, words] : as<toml::table>(node, "a table")) lines.emplace_back(key.str(), &words);
    std::ranges::sort(lines, {}, [](const auto& line) { return line.second->source().begin.line; });
    for (const auto& [key, words] : lines) {
      auto& [value, phrases] = to.emplace_back();
      if constexpr (std::is_same_v<Value, SectionRole>) {
        value = static_cast<SectionRole>(1 + index_of(key, kSectionRoles, *words));
      } else if constexpr (std::is_same_v<Value, TagSet>) {
        value = tags_named(key);
      } else {
        value = key;
      }
      read(*words, phrases);
    }
  }

  [[nodiscard]] Strings strings_in(const toml::node& node) const {
    Strings texts;
    read(node, texts);
    if (has(texts, "")) reject(node, "an empty string would match anything");
    return texts;
  }

  [[nodiscard]] std::size_t index_of(std::string_view name, std::string_view names,
                                     const toml::node& node) const {
    const std::vector<std::string_view> known = tokens(names, " ");
    if (!has(known, name)) reject(node, fmt::format("'{}' is none of: {}", name, names));
    return static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
  }

  template <typename Type>
  [[nodiscard]] auto as(const toml::node& node, std::string_view what) const -> decltype(*node.as<Type>()) {
    if (!node.is<Type>()) reject(node, fmt::format("the value must be {}", what));
    return *node.as<Type>();
  }

  [[noreturn]] void reject(const toml::node& node, std::string_view cause) const {
    fail(fmt::format("{}:{}: {}", file_name_, node.source().begin.line, cause));
  }

  /// In the order of SectionRole.
  static constexpr std::string_view kSectionRoles =
      "other pronunciation inflection senses grammar etymology translations hyphenation examples labels "
      "descendants";

  std::string_view file_name_;
  EditionSpec& spec_;
};

}  // namespace

void EditionSpec::add_toml(std::string_view text, std::string_view file_name) try {
  SpecReader(file_name, *this).read(toml::parse(text), *this);
} catch (const toml::parse_error& error) {
  fail(fmt::format("{}:{}: {}", file_name, error.source().begin.line, error.description()));
}

}  // namespace wikicrawl
