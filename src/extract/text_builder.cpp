#include "extract/text_builder.h"

#include "base/strings.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr char32_t kZeroWidthSpace = 0x200B;

bool is_visible_ascii(char c) { return static_cast<unsigned char>(c - '!') <= '~' - '!'; }

/// Returns the end of the run from `offset` that needs no cleaning: visible ASCII, and single spaces if
/// `spaces_too`.
std::size_t end_of_clean(std::string_view text, std::size_t offset, bool spaces_too) {
  bool space_may_follow = spaces_too;
  std::size_t end = offset;
  for (; offset < text.size(); ++offset) {
    // Bitwise operators avoid an unpredictable branch on each space.
    const unsigned visible = is_visible_ascii(text[offset]) ? 1 : 0;
    if ((visible | (static_cast<unsigned>(text[offset] == ' ') & static_cast<unsigned>(space_may_follow))) ==
        0)
      break;
    space_may_follow = (visible & static_cast<unsigned>(spaces_too)) != 0;
    end = visible != 0 ? offset + 1 : end;
  }
  return end;
}

bool would_join(char32_t left, char32_t right) {
  const auto in_word = [](char32_t c) {
    return (is_letter(c) || is_mark(c)) && !is_written_without_spaces(c);
  };
  return in_word(left) && in_word(right);
}

}  // namespace

void TextBuilder::add(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t start = offset;
    const char32_t first = next_code_point(text, offset);
    if (first == ' ' || (!is_visible_ascii(text[start]) && is_white_space(first))) {
      gap_ = std::max(gap_, Gap::Space);
    } else if (!is_invisible(first)) {
      offset = end_of_clean(text, offset, !language_is_due_);
      put(text.substr(start, offset - start), first);
    } else if (first == kZeroWidthSpace && gap_ == Gap::None &&
               is_written_without_spaces(last_code_point(text_))) {
      text_ += text.substr(start, offset - start);  // Thai and Khmer mark word ends with it.
    }
  }
}

void TextBuilder::put(std::string_view visible, char32_t first) {
  if (std::exchange(follows_deletion_, false) && gap_ == Gap::Space && (first == ',' || first == '.'))
    gap_ = Gap::None;
  if (!text_.empty()) {
    if (gap_ == Gap::Paragraph) text_ += '\n';
    if (gap_ == Gap::Space || (gap_ == Gap::Omission && would_join(last_code_point(text_), first)))
      text_ += ' ';
  }
  gap_ = Gap::None;
  // A word that changes language midway, as in <i lang="fr">café</i>s, stays whole in the first language.
  if (language_is_due_ && !is_mark(first) &&
      (may_split_word_ || !would_join(last_code_point(text_), first))) {
    runs.push_back({static_cast<std::uint32_t>(text_.size()), language_});
    run_language_ = language_;
    language_is_due_ = false;
  }
  text_ += visible;
}

std::string TextBuilder::finish() && { return all_ascii(text_) ? std::move(text_) : to_nfc(text_); }

std::string clean_line(std::string_view text) {
  TextBuilder builder;
  builder.add(text);
  return std::move(builder).finish();
}

}  // namespace wikicrawl
