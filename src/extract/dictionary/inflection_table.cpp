#include "extract/dictionary/inflection_table.h"

#include "extract/boilerplate.h"
#include "extract/dictionary/inflection.h"
#include "extract/dictionary/limits.h"
#include "extract/dictionary/spelling.h"
#include "extract/dictionary/table_grid.h"
#include "extract/line_text.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;
using Cell = TableGrid::Cell;
using Markup = CellWord::Markup;

constexpr std::size_t kLongestHeader = 4000;  ///< In bytes of HTML.

/// Returns the tags that a table's title may give all its forms. The rest of a title is about the word.
const TagSet& title_tags() {
  static const TagSet tags = tags_of_categories("degree possession");
  return tags;
}

class TableReader {
 public:
  TableReader(const Node& table, const Edition& edition, Entry& entry, UnknownParts& unknown)
      : edition_(edition),
        entry_(entry),
        unknown_(unknown),
        forms_(edition, entry, unknown, {table, edition}),
        grid_(table) {
    by_language_ = edition.inflection.needs_lang &&
                   table.find_if([this](const Node& node) { return is_form(node); }) != nullptr;
  }

  void read(const TagSet& context) {
    grid_.classify_cells([this](Cell& cell) { classify(cell); });
    for (const Node* node : grid_.cells_past_limits()) forms_.pass_over(node->text(), WordRule::Unread);
    for (const Cell& cell : grid_.cells()) {
      if (cell.kind != Cell::Kind::Data) continue;
      if (has(skipped_rows_, cell.top)) {
        forms_.pass_over(cell.node->text(), WordRule::Note);
        continue;
      }
      std::vector<TagSet> by_row = grid_.tags_for(cell);
      for (TagSet& tags : by_row) fill_in(tags, context);
      cell.node->find(Tag::Table) != nullptr ? read_nested_tables(*cell.node, by_row[0])
                                             : read_cell(cell, by_row);
    }
  }

 private:
  [[nodiscard]] bool is_form(const Node& node) const {
    const auto tag = node.raw_attribute("lang");
    return tag && language_matches(*tag, entry_.lang_code) && !contains(*tag, "-Latn") &&
           !node.has_class("mention");
  }

  void classify(Cell& cell) {
    const Node& node = *cell.node;
    if ((node.descendants().empty() && node.is(Tag::Td)) || edition_.inflection.drop.matches(*node.parent()))
      return;
    cell.kind = Cell::Kind::Data;
    const Node* form =
        by_language_ ? node.find_if([&](const Node& inner) { return is_form(inner); }) : nullptr;
    if (node.find(Tag::Table) != nullptr) return;
    if (node.is(Tag::Td) && form != nullptr && !form->parent()->is(Tag::B) && !is_only_pronoun(node)) return;
    const bool is_note = node.is(Tag::Td) && (is_boilerplate(node) || node.source_size() > kLongestHeader);
    const std::string text = read_line(node, [](const Node& inner) {
      return inner.is(Tag::Sup) || inner.has_class("mention") || inner.has_class("tr");
    });
    // "avoir + past participle" stands in the place of forms.
    if (is_note || text.empty() || contains(text, " + ") ||
        (node.is(Tag::Td) && edition_.inflection.placeholders.has(fold_case(text)))) {
      cell.kind = text.empty() && node.is(Tag::Th) ? Cell::Kind::Header : Cell::Kind::Blank;
      return forms_.pass_over(text, WordRule::Note);
    }
    if (edition_.inflection.not_rows.any_starts(text)) skipped_rows_.push_back(cell.top);
    const GrammarReading reading = read_header(text);
    if (node.is(Tag::Td) && !is_header_in_disguise(text, reading)) return;
    cell.has_text = reading.known_words + reading.unknown_words > 0;
    // A column of articles is no header of the forms beside it.
    const bool is_article =
        node.is(Tag::Td) && reading.tags.none() && edition_.grammar().read(text).known_words == 0;
    cell.kind = is_article ? Cell::Kind::Blank : Cell::Kind::Header;
    forms_.pass_over(text, is_article ? WordRule::Pronoun : WordRule::Header);
    const bool is_prose =
        reading.unknown_words > reading.known_words + 1 + (form != nullptr ? words_in(form->text()) : 0) ||
        (grid_.is_alone(cell) && contains_words(text, entry_.word) && !reading.is_all_grammar());
    cell.tags = is_prose ? reading.tags & title_tags() : reading.tags;
    if (reading.known_words == 0 && cell.has_text && form == nullptr && !grid_.is_alone(cell))
      note_unknown(unknown_.table_headers, text);
  }

  [[nodiscard]] bool inflects_helpers() const {
    return entry_.pos == "pronoun" || entry_.pos == "article" || entry_.pos == "determiner";
  }

  [[nodiscard]] bool is_only_pronoun(const Node& cell) const {
    const std::string text = cell.text();
    const TagSet* tags = inflects_helpers() ? nullptr : helper_word(text, entry_.lang_code);
    return tags != nullptr && tags->any() && !text.starts_with(entry_.word.substr(0, 2));
  }

  [[nodiscard]] GrammarReading read_header(std::string_view text) const {
    static const TagSet no_form = tags_of_categories("no-form");
    static const TagSet of_articles = no_form | tags_of_categories("definiteness gender number");
    static const TagSet number = tags_of_categories("number");
    static const std::array persons{tags_named("first-person"), tags_named("second-person"),
                                    tags_named("third-person")};
    GrammarReading reading = edition_.grammar().read(text, entry_.lang_code);
    // Brackets only add to the rest, as in "non-past (imperfect)". In "masculine (I, you)" they hold
    // examples.
    if (TagSet own = contains(text, "(") ? edition_.grammar().read(before(text, "("), entry_.lang_code).tags
                                         : TagSet();
        own.any()) {
      fill_in(own, edition_.grammar().read(text).tags & reading.tags);
      reading.tags = own;
    }
    // "Strong declension (without article)" heads forms, and "definite article" does not.
    if ((reading.tags & ~of_articles).any() || contains_words(text, "with") ||
        contains_words(text, "without")) {
      if ((reading.tags & tags_named("article")).any()) reading.tags &= ~no_form;
    }
    // As in "1 sg", or a "1" alone.
    if (reading.unknown_words == 0 && (reading.known_words == 0 || (reading.tags & number).any())) {
      for (const std::string_view word : tokens(text, " .,/")) {
        if (word.size() == 1 && ByteSet("123")(word[0]))
          reading.tags |= persons.at(static_cast<std::size_t>(word[0] - '1'));
      }
    }
    return reading;
  }

  /// Returns whether an ordinary cell serves as a header, as in many tables.
  [[nodiscard]] bool is_header_in_disguise(std::string_view text, const GrammarReading& reading) const {
    static const TagSet agreement = tags_of_categories("person number gender");
    const bool may_be_own_form = inflects_helpers() && (reading.tags & ~agreement).none();
    return reading.is_all_grammar() && !may_be_own_form && !contains(text, ": ") && text != entry_.word &&
           (!contains(text, first_characters(entry_.word, 4)) || entry_.word.size() < 4 ||
            (by_language_ && edition_.grammar().read(text).is_all_grammar()));
  }

  /// Returns the auxiliaries in the cell before this one. A conjugation page has "j’ai" and "lancé" in two
  /// cells.
  [[nodiscard]] std::vector<CellWord> auxiliaries_before(const Cell& cell) const {
    const Cell* left = cell.left > 0 && !edition_.inflection.auxiliaries.empty()
                           ? grid_.at(cell.top, cell.left - 1)
                           : nullptr;
    if (left == nullptr || left->kind != Cell::Kind::Header || !left->node->is(Tag::Td)) return {};
    std::vector<CellWord> words;
    const std::string text = replace_all(read_line(*left->node), "’", " ");
    for (const std::string_view word : tokens(text, " ")) {
      if (edition_.inflection.auxiliaries.has(word)) words.push_back({std::string(word)});
    }
    return words;
  }

  void read_nested_tables(const Node& cell, const TagSet& tags) {
    forms_.pass_over(read_line(cell, [](const Node& node) { return node.is(Tag::Table); }), WordRule::Header);
    for (const Node* node = &cell + 1; node < cell.end();) {
      if (node->is(Tag::Table)) read_table_forms(*node, edition_, entry_, unknown_, tags);
      node = node->is(Tag::Table) ? node->end() : node + 1;
    }
  }

  /// Returns the markup that a word of the cell needs if it looks unlike the entry's, as "went" does.
  [[nodiscard]] Markup proof_for(const Node& cell, const TagSet& tags) const {
    if (tags.none()) return Markup::Form;
    if (!edition_.inflection.needs_lang || is_in_other_script(entry_.word)) return Markup::None;
    return cell.find(Tag::B) == nullptr ? Markup::Link : Markup::Form;
  }

  void read_cell(const Cell& cell, const std::vector<TagSet>& by_row) {
    static const TagSet no_form = tags_of_categories("no-form");
    static const TagSet auxiliary = tags_named("auxiliary");
    static const TagSet article = tags_named("article");
    if (const TagSet kind = by_row[0] & no_form; kind.any())
      return forms_.pass_over(cell.node->text(), kind == auxiliary ? WordRule::Auxiliary
                                                 : kind == article ? WordRule::Pronoun
                                                                   : WordRule::Transliteration);
    std::vector<CellPhrase> phrases = read_phrases(*cell.node, edition_, entry_, unknown_.table_words);
    if (const std::vector<CellWord> words = auxiliaries_before(cell); !phrases.empty())
      phrases[0].words.insert(phrases[0].words.begin(), words.begin(), words.end());
    forms_.add(phrases, {.tags = by_row[0], .proof = proof_for(*cell.node, by_row[0])});
    if (by_row.size() == 1) return;
    // The cell's words are counted once.
    const auto counted = std::pair(unknown_.table_words, unknown_.unread_words);
    for (const TagSet& tags : std::span(by_row).subspan(1))
      forms_.add(phrases, {.tags = tags, .proof = proof_for(*cell.node, tags)});
    std::tie(unknown_.table_words, unknown_.unread_words) = counted;
  }

  const Edition& edition_;
  Entry& entry_;
  UnknownParts& unknown_;
  FormCollector forms_;
  TableGrid grid_;
  bool by_language_ = false;
  std::vector<std::size_t> skipped_rows_;
};

}  // namespace

void read_table_forms(const Node& table, const Edition& edition, Entry& entry, UnknownParts& unknown,
                      const TagSet& context) {
  const Node* frame = table.parent()->has_class("NavContent") ? table.parent()->parent() : nullptr;
  const Node* head = frame != nullptr ? &*frame->children().begin() : &table + 1;
  while (head < table.end() && head->is(Tag::Text)) ++head;
  const bool has_title = head < table.end() && (head->is(Tag::Caption) || head->has_class("NavHead")) &&
                         head->source_size() < kLongestHeader;
  const std::string title =
      has_title ? read_line(*head, [](const Node& node) { return node.raw_attribute("lang").has_value(); })
                : "";
  if (edition.inflection.not_tables.any_in(title))
    return unknown.table_words.add(WordRule::Note, words_in(table.text()));
  TableReader(table, edition, entry, unknown)
      .read(context | (edition.grammar().read(title).tags & title_tags()));
}

}  // namespace wikicrawl
