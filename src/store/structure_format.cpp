// The flags, the references, the containers, and then each block followed by its spans. Offsets and parents
// are differences, so that they are short and repeat.
#include "store/structure_format.h"

#include "store/codec.h"

namespace wikicrawl {
namespace {

class StructureDecoder {
 public:
  StructureDecoder(std::string_view bytes, std::size_t text_size) : rest_(bytes), text_size_(text_size) {}

  Structure decode() && {
    structure_.has_math = number(1) != 0;
    structure_.is_disambiguation = number(1) != 0;
    for (std::uint32_t left = number(rest_.size()); left > 0; --left)
      structure_.references.push_back(number());
    for (std::uint32_t left = number(rest_.size()); left > 0; --left) take_container();
    while (!rest_.empty()) take_block();
    return std::move(structure_);
  }

 private:
  [[noreturn]] static void damaged() {
    fail_damaged("a page's structure in the store is damaged", kRepairAdvice);
  }

  std::uint32_t number(std::uint64_t most = UINT32_MAX) {
    const std::optional<std::uint64_t> value = take_varint(rest_);
    if (!value || *value > most) damaged();
    return static_cast<std::uint32_t>(*value);
  }

  template <typename Kind>
  Kind kind(Kind last) {
    const std::uint32_t value = number();
    if (value > static_cast<std::uint32_t>(last)) codec::fail_for_newer_record();
    return static_cast<Kind>(value);
  }

  void take_container() {
    const auto last = static_cast<std::uint32_t>(structure_.containers.size() - 1);
    Container container{kind(Container::Kind::Cell), last - number(last), number()};
    if (container.kind == Container::Kind::Cell) {
      container.column = number();
      container.further_rows = number();
      container.is_header = number(1) != 0;
    }
    structure_.containers.push_back(container);
  }

  void take_block() {
    const std::uint32_t last_end = structure_.blocks.empty() ? 0 : structure_.blocks.back().end;
    Block block{kind(Block::Kind::Code)};
    if (block.kind == Block::Kind::Heading) block.level = static_cast<std::uint8_t>(number(6));
    block.begin = last_end + number(text_size_ - last_end);
    block.end = block.begin + number(text_size_ - block.begin);
    if (const std::uint32_t place = number(); place > 0) {
      // Twice the distance from the newest container so far, and odd for a newer one.
      block.container = place % 2 == 1 ? newest_ + ((place + 1) / 2) : newest_ + 1 - (place / 2);
      if (block.container >= structure_.containers.size()) damaged();
      newest_ = std::max(newest_, block.container);
    }
    block.first_span = static_cast<std::uint32_t>(structure_.spans.size());
    block.span_count = number(rest_.size());
    for (std::uint32_t i = 0, begin = block.begin; i < block.span_count; ++i) {
      Span span{kind(Span::Kind::CodeSource), begin += number(block.end - begin)};
      span.end = begin + number(block.end - begin);
      const std::uint32_t size = number();
      if (size > rest_.size()) damaged();
      span.value = rest_.substr(0, size);
      rest_.remove_prefix(size);
      structure_.spans.push_back(std::move(span));
    }
    structure_.blocks.push_back(block);
  }

  std::string_view rest_;
  const std::size_t text_size_;
  Structure structure_;
  std::uint32_t newest_ = 0;
};

}  // namespace

std::string encode_structure(const Structure& structure) {
  codec::Writer write;
  write(structure.has_math, structure.is_disambiguation, structure.references,
        structure.containers.size() - 1);
  for (std::size_t i = 1; i < structure.containers.size(); ++i) {
    const Container& container = structure.containers[i];
    write(container.kind, i - 1 - container.parent, container.number);
    if (container.kind == Container::Kind::Cell)
      write(container.column, container.further_rows, container.is_header);
  }
  std::uint32_t last_end = 0;
  std::uint32_t newest = 0;
  for (const Block& block : structure.blocks) {
    write(block.kind);
    if (block.kind == Block::Kind::Heading) write(block.level);
    const std::uint32_t place =
        block.container > newest ? (2 * (block.container - newest)) - 1 : 2 * (newest + 1 - block.container);
    write(block.begin - last_end, block.end - block.begin, block.container == 0 ? 0 : place,
          block.span_count);
    std::uint32_t begin = block.begin;
    for (std::uint32_t i = 0; i < block.span_count; ++i) {
      const Span& span = structure.spans[block.first_span + i];
      write(span.kind, span.begin - begin, span.end - span.begin, span.value);
      begin = span.begin;
    }
    last_end = block.end;
    newest = std::max(newest, block.container);
  }
  return std::move(write).take();
}

Structure decode_structure(std::string_view bytes, std::size_t text_size) {
  return StructureDecoder(bytes, text_size).decode();
}

}  // namespace wikicrawl
