#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/article.h"

namespace wikicrawl {

/// Gathers pieces of text into paragraphs, one a line, with single spaces and no invisible marks.
class TextBuilder {
 public:
  void add(std::string_view text);
  void end_paragraph() { gap_ = Gap::Paragraph; }
  /// Notes that something visible was left out here, so the words on its two sides must not join.
  void mark_omission() { gap_ = std::max(gap_, Gap::Omission); }
  /// Does the same, and also drops a space that would end up before a comma or a full stop.
  void mark_deletion() {
    mark_omission();
    follows_deletion_ = true;
  }
  /// Sets the language of the text from the next word on, or with `within_word`, from here on.
  void set_language(std::string_view tag, bool within_word = false) {
    language_ = tag;
    language_is_due_ = language_ != run_language_;
    may_split_word_ = within_word;
  }

  /// Returns the text so far, which is not normalised.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Returns the text in NFC.
  std::string finish() &&;

  std::vector<LanguageRun> runs;  ///< Their offsets are in text().

 private:
  enum class Gap : std::uint8_t { None, Omission, Space, Paragraph };

  void put(std::string_view visible, char32_t first);

  std::string text_;
  Gap gap_ = Gap::None;
  std::string language_;
  std::string run_language_;
  bool language_is_due_ = false;
  bool may_split_word_ = false;
  bool follows_deletion_ = false;
};

/// Cleans a title or a description as the text is cleaned.
std::string clean_line(std::string_view text);

}  // namespace wikicrawl
