#pragma once

#include <cstdint>
#include <string_view>

namespace wikicrawl::html {

/// The elements that need special handling somewhere. The rest are Block, Void or Inline.
enum class Tag : std::uint8_t {
  // clang-format off
  Root, Text, Inline, Block, Void,
  A, Article, B, Base, Body, Br, Caption, Code, Dd, Dl, Dt, Em, H1, H2, H3, H4, H5, H6, Head, Html, I, Img, Input,
  Li, Link, Meta, Ol, Option, P, Pre, Rp, Rt, Script, Strong, Struck, Style, Sub, Sup, Table, Td, Textarea, Th,
  Title, Tr, Ul,
  // clang-format on
};

inline constexpr std::size_t kTagCount = static_cast<std::size_t>(Tag::Ul) + 1;

struct TagInfo {
  Tag tag = Tag::Inline;
  bool block = false;    ///< It starts and ends a line of text.
  bool is_void = false;  ///< It has no content and no end tag.
};

/// For a name in any letter case.
TagInfo tag_info(std::string_view name);

/// 1 to 6 for a heading, otherwise 0.
constexpr int heading_level(Tag tag) {
  return tag >= Tag::H1 && tag <= Tag::H6 ? static_cast<int>(tag) - static_cast<int>(Tag::H1) + 1 : 0;
}

}  // namespace wikicrawl::html
