#pragma once

#include <string>
#include <vector>

#include "extract/dictionary/edition.h"
#include "html/document.h"

namespace wikicrawl {

/// A heading and what follows it up to the next heading of any level.
struct Section {
  /// Below h6: a run-in title such as "Bedeutungen:".
  static constexpr int kFieldLevel = 7;

  const html::Node* heading = nullptr;  ///< Null for what precedes the first one, at level 0.
  int level = 0;
  std::string title;
  /// Its paragraphs, lists and tables, unwrapped and without boilerplate.
  std::vector<const html::Node*> blocks;
  std::span<const html::Node> nodes{};  ///< All that lies between its heading and the next.
};

/// Gives the same result for classic, mw-heading, Parsoid and mobile markup.
std::vector<Section> read_outline(const html::Node& content, const Edition& edition);

}  // namespace wikicrawl
