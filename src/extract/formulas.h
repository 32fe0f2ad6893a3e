#pragma once

#include <optional>

#include "html/document.h"

namespace wikicrawl {

struct Formula {
  std::string text;  ///< Its TeX between dollar signs. Empty if the page lacks its source.
  bool is_displayed = false;
};

/// Returns nothing for an element that is no formula.
std::optional<Formula> read_formula(const html::Node& element);

}  // namespace wikicrawl
