#include "extract/blocks/block_reader.h"

#include "engines/engines.h"
#include "engines/page_parts.h"
#include "extract/blocks/block_builder.h"
#include "extract/blocks/elements.h"
#include "extract/blocks/tables.h"
#include "extract/boilerplate.h"
#include "extract/formulas.h"
#include "extract/line_text.h"
#include "html/entities.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Selectors;
using html::Tag;
using BlockKind = Block::Kind;

/// Deeper lists and quotations are flattened, which bounds the indentation of their lines.
constexpr std::size_t kMostContainers = 32;

/// What holds for all that is inside an element.
struct Context {
  std::string_view language;  ///< Empty for the page's own.
  BlockKind kind = BlockKind::Paragraph;
  CellPlacer* cells = nullptr;  ///< Of the table or infobox whose rows are read.
  bool is_in_cell = false;
};

class BlockReader {
 public:
  BlockReader(const SiteEngine& engine, const Url& base, std::string_view language)
      : engine_(engine), base_(base), language_(language) {}

  void read(const Node& content, Article& article) && {
    walk_children(content, {});
    std::move(builder_).finish(article);
  }

 private:
  void walk_children(const Node& parent, const Context& context) {
    for (const Node& child : parent.children()) {
      builder_.kind = context.kind;
      if (child.is(Tag::Text)) {
        add_text(child.raw(), context);
      } else if (!is_hidden(child)) {
        if (child.is_block()) end_line(context);
        walk_element(child, context);
        if (child.is_block()) end_line(context);
      }
    }
  }

  /// Ends the block. Only a heading and code go on.
  void end_line(const Context& context) {
    if (context.kind == BlockKind::Heading) return builder_.add_text(" ");
    context.kind == BlockKind::Code ? builder_.end_line() : builder_.end_block();
  }

  void add_text(std::string_view raw, const Context& context) {
    const std::string decoded = contains(raw, "&") ? html::decode_text(raw) : "";
    std::string_view text = decoded.empty() ? raw : decoded;
    for (; context.kind == BlockKind::Code && contains(text, "\n"); text = after(text, "\n")) {
      builder_.add_text(before(text, "\n"));
      builder_.end_line();
    }
    for (; contains(text, kHoleMark); text = after(text, kHoleMark)) {
      builder_.add_text(before(text, kHoleMark));
      builder_.add_mark(Span::Kind::Hole);
    }
    builder_.add_text(text);
  }

  void walk_element(const Node& element, const Context& outer) {
    if (is_boilerplate(element, &engine_)) return leave_out(element, outer);
    if (is_struck(element) && outer.kind != BlockKind::Code) return builder_.add_struck(read_line(element));
    if (const auto shifted = read_shifted(element)) return builder_.add_text(*shifted);

    Context context = outer;
    const auto language =
        outer.language == kNoLanguage ? std::nullopt : declared_language(element, language_);
    if (element.has_class("texhtml")) builder_.note_math();
    if (language) builder_.set_language(context.language = *language, element.is(Tag::Sub));
    if (context.kind == BlockKind::Heading || context.kind == BlockKind::Code) {
      walk_children(element, context);
    } else {
      element.is_block() ? walk_block(element, context) : walk_inline(element, context);
    }
    if (language) builder_.set_language(outer.language, false);
  }

  /// Notes what the text loses with an element. A formula stays as its source.
  void leave_out(const Node& element, const Context& context) {
    static const Selectors holes = any_selector_for("hole");
    static const Selectors references = any_selector_for("references");
    if (takes_room(element)) builder_.mark_omission();
    const std::optional<Formula> formula = read_formula(element);
    if (formula) builder_.note_math();
    if (formula && !formula->text.empty()) {
      const Span::Kind kind = formula->is_displayed ? Span::Kind::DisplayFormula : Span::Kind::Formula;
      builder_.set_language(kNoLanguage, true);
      builder_.open_span(kind);
      builder_.add_text(formula->text);
      builder_.close_span(kind);
      builder_.set_language(context.language, true);
    } else if (formula || holes.matches(element)) {
      builder_.add_mark(Span::Kind::Hole);
    } else if (references.matches(element)) {
      builder_.note_references();
    }
  }

  void walk_inline(const Node& element, const Context& context) {
    std::optional<Span> span;
    if (element.is(Tag::B) || element.is(Tag::Strong)) span = Span{Span::Kind::Strong};
    if (element.is(Tag::I) || element.is(Tag::Em)) span = Span{Span::Kind::Emphasis};
    if (element.is(Tag::Code)) span = Span{Span::Kind::Code};
    if (element.is(Tag::A)) span = link_of(element, base_, &engine_ == &mediawiki_engine());
    const bool is_open = span && builder_.open_span(span->kind, std::move(span->value));
    walk_children(element, context);
    if (is_open) builder_.close_span(span->kind);
  }

  void walk_block(const Node& element, Context context) {
    static const Selectors infoboxes = any_selector_for("infobox");
    static const Selectors captions = any_selector_for("caption");
    static const Selectors quotes = any_selector_for("quote");
    if (element.is(Tag::Br)) return;
    if (context.kind == BlockKind::Infobox) return walk_in_infobox(element, context);
    if (context.is_in_cell || context.kind == BlockKind::Caption) return walk_children(element, context);
    const bool floats_in_lead = element.is(Tag::Table) && is_in_lead_ && floats_right(element);
    if (infoboxes.matches(element) || (floats_in_lead && use_of_table(element) == TableUse::Data))
      return walk_grid(element, context, Container::Kind::Infobox);
    if (captions.matches(element)) {
      context.kind = BlockKind::Caption;
      return walk_children(element, context);
    }
    if (quotes.matches(element)) {
      if (context.kind == BlockKind::Paragraph) context.kind = BlockKind::Quote;
      return walk_in({Container::Kind::Quote}, element, context);
    }
    walk_by_tag(element, context);
  }

  void walk_by_tag(const Node& element, Context context) {
    constexpr std::int64_t kHighestStart = 100'000'000;
    if (const int level = html::heading_level(element.tag()); level > 0)
      return walk_heading(element, context, level);
    switch (element.tag()) {
      case Tag::Pre:
        context.kind = BlockKind::Code;
        walk_children(element, context);
        return builder_.add_mark(Span::Kind::CodeSource, source_of_code(element));
      case Tag::Ol: {
        const auto start =
            std::clamp<std::int64_t>(parse_integer(element.attribute("start")).value_or(1), 0, kHighestStart);
        return walk_in({Container::Kind::List, 0, static_cast<std::uint32_t>(start) + 1}, element, context);
      }
      case Tag::Ul:
        return walk_in({Container::Kind::List}, element, context);
      case Tag::Li:
        context.kind = BlockKind::List;
        return walk_in({Container::Kind::Item}, element, context);
      case Tag::Dl:
        context.kind = BlockKind::List;
        break;
      case Tag::Table: {
        const TableUse use = use_of_table(element);
        if (use == TableUse::Data) return walk_grid(element, context, Container::Kind::Table);
        if (use == TableUse::Box) context.kind = BlockKind::Table;
        context.cells = nullptr;
        break;
      }
      case Tag::Tr:
        if (context.cells != nullptr) context.cells->begin_row();
        break;
      case Tag::Td:
      case Tag::Th:
        if (context.cells != nullptr) return walk_cell(element, context);
        break;
      default:
        break;
    }
    walk_children(element, context);
  }

  void walk_heading(const Node& heading, Context context, int level) {
    context.kind = BlockKind::Heading;
    builder_.level = static_cast<std::uint8_t>(level);
    is_in_lead_ &= level == 1;
    walk_children(heading, context);
    builder_.add_anchor(anchor_of(heading));
  }

  void walk_grid(const Node& element, Context context, Container::Kind kind) {
    CellPlacer cells;
    context.cells = &cells;
    context.kind = kind == Container::Kind::Infobox ? BlockKind::Infobox : BlockKind::Table;
    builder_.open_container({kind});
    walk_children(element, context);
    builder_.close_container();
  }

  void walk_cell(const Node& cell, Context context) {
    context.is_in_cell = true;
    builder_.open_container(context.cells->place(cell));
    walk_children(cell, context);
    builder_.close_container();
  }

  /// Reads the rows of all tables within an infobox as its own.
  void walk_in_infobox(const Node& element, const Context& context) {
    static const Selectors rows = any_selector_for("infobox-row");
    static const Selectors cells = any_selector_for("infobox-cell");
    const bool is_term = !context.is_in_cell && element.is(Tag::Dt);
    const bool is_definition = !context.is_in_cell && element.is(Tag::Dd);
    if (is_term || rows.matches(element)) context.cells->begin_row();
    is_term || is_definition || cells.matches(element) ? walk_cell(element, context)
                                                       : walk_children(element, context);
  }

  void walk_in(const Container& container, const Node& element, const Context& context) {
    const bool is_opened = builder_.depth() < kMostContainers && context.cells == nullptr;
    if (is_opened) builder_.open_container(container);
    walk_children(element, context);
    if (is_opened) builder_.close_container();
  }

  const SiteEngine& engine_;
  const Url& base_;
  const std::string language_;
  BlockBuilder builder_;
  bool is_in_lead_ = true;
};

}  // namespace

void read_blocks(const Node& content, const SiteEngine& engine, const Url& base, Article& article) {
  BlockReader(engine, base, article.page.lang).read(content, article);
}

}  // namespace wikicrawl
