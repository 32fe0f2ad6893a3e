#include "html/tag.h"

#include "base/strings.h"

namespace wikicrawl::html {
namespace {

/// Six bits per character distinguish all HTML element names, ignoring case, so ten characters fit in 64
/// bits.
constexpr std::size_t kLongestName = 10;

constexpr std::uint64_t pack(std::string_view name) {
  std::uint64_t packed = 0;
  for (const char c : name)
    packed = (packed << 6U) | (is_alpha(c) ? 0U : 32U) | (static_cast<unsigned char>(c) & 31U);
  return (packed << 4U) | name.size();
}

}  // namespace

TagInfo tag_info(std::string_view name) {
  if (name.size() > kLongestName) return {};
  const auto block = [](Tag tag) { return TagInfo{tag, true, false}; };
  const auto empty = [](Tag tag) { return TagInfo{tag, false, true}; };
  // clang-format off
  switch (pack(name)) {
    case pack("a"): return {Tag::A};
    case pack("b"): return {Tag::B};
    case pack("code"): case pack("kbd"): case pack("samp"): case pack("tt"): return {Tag::Code};
    case pack("del"): case pack("s"): case pack("strike"): return {Tag::Struck};
    case pack("em"): return {Tag::Em};
    case pack("sub"): return {Tag::Sub};
    case pack("i"): return {Tag::I};
    case pack("rp"): return {Tag::Rp};
    case pack("rt"): return {Tag::Rt};
    case pack("script"): return {Tag::Script};
    case pack("strong"): return {Tag::Strong};
    case pack("style"): return {Tag::Style};
    case pack("sup"): return {Tag::Sup};
    case pack("textarea"): return {Tag::Textarea};
    case pack("title"): return {Tag::Title};
    case pack("article"): return block(Tag::Article);
    case pack("body"): return block(Tag::Body);
    case pack("caption"): return block(Tag::Caption);
    case pack("dd"): return block(Tag::Dd);
    case pack("dl"): return block(Tag::Dl);
    case pack("dt"): return block(Tag::Dt);
    case pack("h1"): return block(Tag::H1);
    case pack("h2"): return block(Tag::H2);
    case pack("h3"): return block(Tag::H3);
    case pack("h4"): return block(Tag::H4);
    case pack("h5"): return block(Tag::H5);
    case pack("h6"): return block(Tag::H6);
    case pack("head"): return block(Tag::Head);
    case pack("html"): return block(Tag::Html);
    case pack("li"): return block(Tag::Li);
    case pack("ol"): return block(Tag::Ol);
    case pack("option"): return block(Tag::Option);
    case pack("p"): return block(Tag::P);
    case pack("pre"): return block(Tag::Pre);
    case pack("table"): return block(Tag::Table);
    case pack("td"): return block(Tag::Td);
    case pack("th"): return block(Tag::Th);
    case pack("tr"): return block(Tag::Tr);
    case pack("ul"): return block(Tag::Ul);
    case pack("address"): case pack("aside"): case pack("blockquote"): case pack("center"): case pack("details"):
    case pack("dialog"): case pack("dir"): case pack("div"): case pack("fieldset"): case pack("figcaption"):
    case pack("figure"): case pack("footer"): case pack("form"): case pack("header"): case pack("hgroup"):
    case pack("legend"): case pack("main"): case pack("menu"): case pack("nav"): case pack("section"):
    case pack("summary"): case pack("tbody"): case pack("tfoot"): case pack("thead"):
      return block(Tag::Block);
    case pack("base"): return empty(Tag::Base);
    case pack("img"): return empty(Tag::Img);
    case pack("input"): return empty(Tag::Input);
    case pack("link"): return empty(Tag::Link);
    case pack("meta"): return empty(Tag::Meta);
    case pack("area"): case pack("col"): case pack("embed"): case pack("frame"): case pack("param"):
    case pack("source"): case pack("track"): case pack("wbr"):
      return empty(Tag::Void);
    case pack("br"): return {Tag::Br, true, true};
    case pack("hr"): return {Tag::Void, true, true};
    default: return {};
  }
  // clang-format on
}

}  // namespace wikicrawl::html
