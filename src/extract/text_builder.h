#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/article.h"

namespace wikicrawl {

struct PageText {
  std::string text;
  std::vector<LanguageRun> runs;
};

/// Gathers pieces of text into NFC paragraphs, one a line, with single spaces and no invisible marks.
class TextBuilder {
 public:
  void add(std::string_view text);
  void end_paragraph() { gap_ = Gap::Paragraph; }
  /// Notes that something visible was left out here, so the words on its two sides must not join.
  void mark_omission() { gap_ = std::max(gap_, Gap::Omission); }
  [[nodiscard]] bool ends_with(char c) const { return built_.text.ends_with(c); }
  /// Sets the language of the text from here on.
  void set_language(std::string_view tag) {
    language_ = tag;
    language_is_due_ = language_ != run_language_;
  }

  PageText finish() &&;

 private:
  enum class Gap : std::uint8_t { None, Omission, Space, Paragraph };

  void put(std::string_view visible, char32_t first);

  PageText built_;
  Gap gap_ = Gap::None;
  std::string language_;
  std::string run_language_;
  bool language_is_due_ = false;
};

/// Cleans a title or a description as the text is cleaned.
std::string clean_line(std::string_view text);

}  // namespace wikicrawl
