#pragma once

#include "base/strings.h"
#include "html/document.h"
#include "robots/page_directives.h"

namespace wikicrawl {

/// The standard HTML elements in which a page describes itself, found in one pass. It points into the
/// document.
struct PageMetadata {
  /// `agent` decides which robots directives apply.
  PageMetadata(const html::Node& document_root, std::string_view agent);

  /// By name, property or http-equiv, in lower case. Empty if it is missing.
  [[nodiscard]] std::string meta(std::string_view name) const;
  /// An attribute of the first <link> with this `rel` that has it; else empty.
  [[nodiscard]] std::string link(std::string_view rel, std::string_view attribute = "href") const;

  const html::Node& root;
  const html::Node* title = nullptr;
  const html::Node* body = nullptr;
  const html::Node* licence_anchor = nullptr;
  std::string base_href;
  std::string language;  ///< Of the <html> element.
  std::string_view about;
  std::vector<std::string_view> scripts;
  PageDirectives directives;

 private:
  void add_meta(const html::Node& element, std::string_view agent);

  StringMap<std::string> meta_;
  std::vector<const html::Node*> links_;
};

/// `first`, or `second` if that is empty.
inline std::string or_else(std::string first, std::string second) {
  return first.empty() ? std::move(second) : std::move(first);
}

}  // namespace wikicrawl
