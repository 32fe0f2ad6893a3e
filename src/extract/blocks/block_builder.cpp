#include "extract/blocks/block_builder.h"

#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// Converts the text to NFC, and moves all offsets with it.
void normalise(Article& article) {
  std::string& text = article.page.text;
  if (all_ascii(text) || to_nfc(text) == text) return;
  std::vector<std::uint32_t*> offsets;
  for (LanguageRun& run : article.runs) offsets.push_back(&run.begin);
  for (Block& block : article.structure.blocks) offsets.insert(offsets.end(), {&block.begin, &block.end});
  for (Span& span : article.structure.spans) offsets.insert(offsets.end(), {&span.begin, &span.end});
  std::ranges::sort(offsets, {}, [](const std::uint32_t* offset) { return *offset; });
  std::string normal;
  std::size_t done = 0;
  for (std::uint32_t* offset : offsets) {
    std::size_t end = std::max<std::size_t>(*offset, done);
    const bool starts_line = end == 0 || text[end - 1] == '\n';
    for (std::size_t next = end;
         !starts_line && next < text.size() && !starts_nfc_segment(next_code_point(text, next));)
      end = next;
    normal += to_nfc(std::string_view(text).substr(done, end - done));
    done = end;
    *offset = static_cast<std::uint32_t>(normal.size());
  }
  text = normal + to_nfc(std::string_view(text).substr(done));
}

}  // namespace

void BlockBuilder::add_text(std::string_view text) {
  std::uint32_t begin = size();
  text_.add(text);
  if (size() == begin) return;
  if (is_space(text_.text()[begin])) ++begin;
  if (!is_in_block_) begin_block();
  Block& block = structure_.blocks.back();
  if (block.begin == block.end) {
    block.begin = begin;
    for (Span& struck : std::span(structure_.spans).subspan(block.first_span))
      struck.begin = struck.end = begin;
  }
  block.end = size();
  if (!std::exchange(has_new_spans_, false)) return;
  for (std::size_t i = 0; i < spans_.size(); ++i) {
    OpenSpan& open = spans_.at(i);
    if (!open.is_open || open.index) continue;
    open.index = structure_.spans.size();
    structure_.spans.push_back({static_cast<Span::Kind>(i), begin, begin, std::move(open.value)});
  }
}

void BlockBuilder::begin_block() {
  std::uint32_t parent = 0;
  for (std::size_t i = 0; i < open_.size(); parent = open_[i++].index) {
    if (open_[i].index != 0) continue;
    Container container = open_[i].container;
    const bool is_in_cell = structure_.containers[parent].kind == Container::Kind::Cell;
    container.parent = is_in_cell ? structure_.containers[parent].parent : parent;
    if (container.kind == Container::Kind::Item && i > 0 &&
        open_[i - 1].container.kind == Container::Kind::List && open_[i - 1].container.number > 0)
      container.number = open_[i - 1].container.number + open_[i - 1].items++;
    open_[i].index = static_cast<std::uint32_t>(structure_.containers.size());
    structure_.containers.push_back(container);
  }
  const bool is_heading = kind == Block::Kind::Heading;
  structure_.blocks.push_back({kind, is_heading ? level : std::uint8_t{0}, size(), size(),
                               is_heading ? 0 : parent, static_cast<std::uint32_t>(structure_.spans.size())});
  is_in_block_ = true;
}

void BlockBuilder::end_block() {
  text_.end_paragraph();
  if (!std::exchange(is_in_block_, false)) return;
  for (OpenSpan& open : spans_) {
    if (!open.index) continue;
    // Only emphasis goes on in the next block, as a link's target could be repeated without bound.
    open.is_open = structure_.spans[*open.index].kind <= Span::Kind::Emphasis;
    has_new_spans_ = true;
    end_span(open);
  }
  Block& block = structure_.blocks.back();
  block.span_count = static_cast<std::uint32_t>(structure_.spans.size()) - block.first_span;
}

void BlockBuilder::open_container(const Container& container) { open_.push_back({container}); }
void BlockBuilder::close_container() { open_.pop_back(); }

bool BlockBuilder::open_span(Span::Kind span_kind, std::string value) {
  OpenSpan& open = spans_.at(static_cast<std::size_t>(span_kind));
  if (open.is_open) return false;
  open = {true, std::move(value)};
  has_new_spans_ = true;
  return true;
}

void BlockBuilder::close_span(Span::Kind span_kind) {
  OpenSpan& open = spans_.at(static_cast<std::size_t>(span_kind));
  if (open.index) end_span(open);
  open.is_open = false;
}

void BlockBuilder::end_span(OpenSpan& open) {
  Span& span = structure_.spans[open.index.value()];
  span.end = size();
  const std::string_view label = std::string_view(text_.text()).substr(span.begin);
  if (span.kind == Span::Kind::WikiLink && before(span.value, "#") == label)
    span.value.erase(0, label.size());
  open.index.reset();
}

void BlockBuilder::add_mark(Span::Kind span_kind, std::string value) {
  if (is_in_block_) structure_.spans.push_back({span_kind, size(), size(), std::move(value)});
}

void BlockBuilder::add_anchor(std::string id) {
  if (!is_in_block_ || id.empty()) return;
  const std::string_view heading = std::string_view(text_.text()).substr(structure_.blocks.back().begin);
  if (id != replace_all(heading, " ", "_")) add_mark(Span::Kind::Anchor, std::move(id));
}

void BlockBuilder::add_struck(std::string text) {
  text_.mark_deletion();
  if (text.empty() || kind == Block::Kind::Heading) return;
  if (!is_in_block_) begin_block();
  add_mark(Span::Kind::Struck, std::move(text));
}

void BlockBuilder::note_references() {
  const auto place = static_cast<std::uint32_t>(structure_.blocks.size());
  if (structure_.references.empty() || structure_.references.back() != place)
    structure_.references.push_back(place);
}

void BlockBuilder::finish(Article& article) && {
  end_block();
  article.page.text = text_.text();
  article.runs = std::move(text_.runs);
  article.structure = std::move(structure_);
  normalise(article);
}

}  // namespace wikicrawl
