#include "extract/dictionary/inflection_table.h"

#include "extract/boilerplate.h"
#include "extract/dictionary/inflection.h"
#include "extract/dictionary/limits.h"
#include "extract/dictionary/table_grid.h"
#include "extract/line_text.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {

namespace {

using html::Node;
using html::Tag;
using Cell = TableGrid::Cell;

constexpr std::size_t kLongestHeader = 4000;  ///< In bytes of HTML.

/// Returns the tags that a table's title may give all its forms. The rest of a title is about the word.
const TagSet& title_tags() {
  static const TagSet tags = tags_of_categories("degree possession");
  return tags;
}

class TableReader {
 public:
  TableReader(const Node& table, const Edition& edition, Entry& entry, Strings& unknown_headers)
      : edition_(edition),
        entry_(entry),
        unknown_headers_(unknown_headers),
        forms_(edition, entry),
        grid_(table) {
    by_language_ = edition.inflection.needs_lang && table.find_if([](const Node& node) {
      return node.raw_attribute("lang").has_value();
    }) != nullptr;
  }

  void read(const TagSet& context) {
    static const TagSet no_form = tags_of_categories("no-form");
    grid_.classify_cells([this](Cell& cell) { classify(cell); });
    for (const Cell& cell : grid_.cells()) {
      if (cell.kind != Cell::Kind::Data || forms_.is_full() || has(skipped_rows_, cell.top)) continue;
      TagSet tags = grid_.tags_for(cell);
      fill_in(tags, context);
      if ((tags & no_form).any()) continue;
      if (cell.node->find(Tag::Table) != nullptr) {
        read_nested_tables(*cell.node, tags);
      } else if (by_language_) {
        read_marked_cell(*cell.node, tags);
      } else {
        forms_.add(auxiliary_before(cell) + forms_.text_of(*cell.node),
                   {*cell.node, tags, {}, edition_.inflection.needs_lang || tags.none()});
      }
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
    if (node.descendants().empty() && node.is(Tag::Td)) return;
    cell.kind = Cell::Kind::Data;
    const Node* form =
        by_language_ ? node.find_if([&](const Node& inner) { return is_form(inner); }) : nullptr;
    if (node.find(Tag::Table) != nullptr ||
        (node.is(Tag::Td) && form != nullptr && !form->parent()->is(Tag::B)))
      return;
    if (node.is(Tag::Td) && (is_boilerplate(node) || node.source_size() > kLongestHeader)) {
      cell.kind = Cell::Kind::Blank;
      return;
    }
    const std::string text = read_line(node, [](const Node& inner) {
      return inner.is(Tag::Sup) || inner.has_class("mention") || inner.has_class("tr");
    });
    if (edition_.inflection.not_rows.any_starts(text)) skipped_rows_.push_back(cell.top);
    // Pronouns count only on their own. In "masculine (I, you, he)" they are examples.
    GrammarReading reading = edition_.grammar().read(text);
    if (reading.unknown_words > 0 || reading.tags.none()) {
      const GrammarReading with_pronouns = edition_.grammar().read(text, entry_.lang_code);
      reading = {reading.tags.any() && contains(text, "(") ? reading.tags : with_pronouns.tags,
                 with_pronouns.known_words, with_pronouns.unknown_words};
    }
    cell.has_text = reading.known_words + reading.unknown_words > 0;
    // "avoir + past participle" stands in the place of forms.
    if (node.is(Tag::Th) ? contains(text, " + ") : !is_header_in_disguise(text, reading)) {
      if (text.empty() || node.is(Tag::Th)) cell.kind = Cell::Kind::Blank;
      return;
    }
    cell.kind = Cell::Kind::Header;
    const bool is_prose =
        reading.unknown_words > reading.known_words + 1 ||
        (grid_.is_alone(cell) && contains_words(text, entry_.word) && !reading.is_all_grammar());
    cell.tags = is_prose ? reading.tags & title_tags() : reading.tags;
    if (reading.known_words == 0 && cell.has_text && form == nullptr && !grid_.is_alone(cell))
      note_unknown(unknown_headers_, text);
  }

  /// Returns whether an ordinary cell serves as a header, as in many tables.
  [[nodiscard]] bool is_header_in_disguise(std::string_view text, const GrammarReading& reading) const {
    static const TagSet agreement = tags_of_categories("person number gender");
    const bool may_be_own_form =
        (entry_.pos == "pronoun" || entry_.pos == "article" || entry_.pos == "determiner") &&
        (reading.tags & ~agreement).none();
    return reading.is_all_grammar() && !may_be_own_form && !contains(text, ": ") &&
           (by_language_ || !contains(text, first_characters(entry_.word, 4)) || entry_.word.size() < 4);
  }

  /// Returns the auxiliary in the cell before this one. A conjugation page has "j’ai" and "lancé" in two
  /// cells.
  [[nodiscard]] std::string auxiliary_before(const Cell& cell) const {
    const Cell* left = cell.left > 0 ? grid_.at(cell.top, cell.left - 1) : nullptr;
    if (left == nullptr || left->kind != Cell::Kind::Header || !left->node->is(Tag::Td)) return "";
    std::string words;
    const std::string text = replace_all(read_line(*left->node), "’", " ");
    for (const std::string_view word : tokens(text, " ")) {
      if (edition_.inflection.auxiliaries.has(word)) words.append(word).append(" ");
    }
    return words;
  }

  void read_nested_tables(const Node& cell, const TagSet& tags) {
    for (const Node* node = &cell + 1; node < cell.end();) {
      if (node->is(Tag::Table)) read_table_forms(*node, edition_, entry_, unknown_headers_, tags);
      node = node->is(Tag::Table) ? node->end() : node + 1;
    }
  }

  /// Reads only the parts that are marked as being in the entry's language.
  void read_marked_cell(const Node& cell, TagSet tags) {
    const html::Selectors& dropped = edition_.inflection.drop;
    // A suppletive form looks unlike its word, but has its grammar and a page of its own.
    const bool is_certain = cell.find_class("form-of") != nullptr ||
                            (tags.any() && cell.find(Tag::A) != nullptr && cell.find(Tag::B) == nullptr);
    std::string phrase;
    bool has_forms = false;
    const auto end_phrase = [&](bool is_out_of_use) {
      forms_.add(std::exchange(phrase, ""),
                 {cell, tags, is_out_of_use ? Strings{"archaic", "obsolete"} : Strings{}, !is_certain});
    };
    for (const Node* node = &cell; node < cell.end();) {
      const bool is_dropped = dropped.matches(*node);
      const bool is_read = !is_dropped && is_form(*node);
      if (is_read) {
        has_forms = true;
        phrase += forms_.text_of(*node) + " ";
        if (node->end() < cell.end() && node->end()->text().starts_with("†")) end_phrase(true);
      } else if (node->is_block() || (node->is(Tag::Text) && !trim(node->raw()).empty())) {
        // Words with only a space between them are one phrase, such as an article and its noun.
        end_phrase(false);
        if (node->is(Tag::Text) && trim(node->raw()).ends_with(':')) {  // "Infinitive: hodati"
          if (const TagSet own = edition_.grammar().read(node->raw()).tags; own.any()) tags = own;
        }
      }
      node = is_read || is_dropped ? node->end() : node + 1;
    }
    if (!has_forms && cell.text() == entry_.word) phrase = entry_.word;
    end_phrase(false);
  }

  const Edition& edition_;
  Entry& entry_;
  Strings& unknown_headers_;
  FormCollector forms_;
  TableGrid grid_;
  bool by_language_ = false;
  std::vector<std::size_t> skipped_rows_;
};

}  // namespace

void read_table_forms(const Node& table, const Edition& edition, Entry& entry, Strings& unknown_headers,
                      const TagSet& context) {
  const Node* frame = table.parent()->has_class("NavContent") ? table.parent()->parent() : nullptr;
  const Node* head = frame != nullptr ? &*frame->children().begin() : &table + 1;
  while (head < table.end() && head->is(Tag::Text)) ++head;
  const bool has_title = head < table.end() && (head->is(Tag::Caption) || head->has_class("NavHead")) &&
                         head->source_size() < kLongestHeader;
  const std::string title =
      has_title ? read_line(*head, [](const Node& node) { return node.raw_attribute("lang").has_value(); })
                : "";
  if (edition.inflection.not_tables.any_in(title)) return;
  TableReader(table, edition, entry, unknown_headers)
      .read(context | (edition.grammar().read(title).tags & title_tags()));
}

}  // namespace wikicrawl
