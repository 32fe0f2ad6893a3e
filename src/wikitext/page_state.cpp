#include "wikitext/page_state.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/unicode.h"

namespace wikicrawl::wikitext {
namespace {

constexpr std::size_t kNumberDigits = 8;

}  // namespace

std::string StripMarkers::add(std::string_view tag, Item item) {
  items_.push_back(std::move(item));
  return fmt::format("{}{}-{:08X}{}", kPrefix, tag, items_.size() - 1, kSuffix);
}

std::string StripMarkers::of_heading(std::size_t number) {
  return fmt::format("{}h-{}-{}", kPrefix, number, kSuffix);
}

std::size_t StripMarkers::size_at_start(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  const std::size_t end =
      text.starts_with(kPrefix) ? text.substr(0, kLongest).find(kSuffix) : std::string_view::npos;
  return end == std::string_view::npos || end < kPrefix.size() ? 0 : end + kSuffix.size();
}

const StripMarkers::Item* StripMarkers::find(std::string_view marker) const {
  static const Item heading{Kind::General, ""};
  if (after(marker, kPrefix).starts_with("h-")) return &heading;
  if (marker.size() < kPrefix.size() + kNumberDigits + kSuffix.size()) return nullptr;
  std::size_t index = 0;
  for (const char digit : marker.substr(marker.size() - kSuffix.size() - kNumberDigits, kNumberDigits))
    index = (index * 16) + static_cast<std::size_t>(std::max(hex_value(digit), 0));
  return index < items_.size() ? &items_[index] : nullptr;
}

std::string StripMarkers::replace(
    std::string_view text,
    const std::function<std::optional<std::string_view>(const Item&)>& replacement) const {
  // A marker can be repeated, so its HTML could multiply without this.
  const std::size_t most_bytes = text.size() + (16 << 20);
  std::string result;
  result.reserve(text.size());
  while (contains(text, "\x7F")) {
    result += before(text, "\x7F");
    text.remove_prefix(text.find('\x7F'));
    const std::size_t size = std::max<std::size_t>(size_at_start(text), 1);
    const std::string_view marker = text.substr(0, size);
    if (const Item* item = find(marker); item != nullptr && result.size() < most_bytes)
      result += replacement(*item).value_or(marker);
    text.remove_prefix(size);
  }
  return result.append(text);
}

std::string StripMarkers::restore(std::string text, std::optional<Kind> kind) const {
  constexpr int kDeepestNesting = 8;
  bool has_changed = true;
  for (int depth = 0; has_changed && depth < kDeepestNesting && contains(text, "\x7F"); ++depth) {
    has_changed = false;
    text = replace(text, [&](const Item& item) -> std::optional<std::string_view> {
      if (item.kind != kind.value_or(item.kind)) return std::nullopt;
      has_changed = true;
      return item.html;
    });
  }
  return kind || !contains(text, "\x7F") ? std::move(text) : remove(text);
}

std::string StripMarkers::remove(std::string_view text) const {
  return replace(text, [](const Item& /*item*/) { return std::string_view(); });
}

void PageState::note(RenderProblem::Kind kind, std::string_view detail) {
  constexpr std::size_t kMostKinds = 100;
  constexpr std::size_t kLongestDetail = 200;
  const bool is_plain = detail.size() <= kLongestDetail &&
                        std::ranges::all_of(detail, [](char c) { return c >= ' ' && c < '\x7F'; });
  const std::string line =
      is_plain ? std::string(detail)
               : std::string(first_characters(printable(before(detail, "\n").substr(0, 4 * kLongestDetail)),
                                              kLongestDetail));
  const auto known = std::ranges::find_if(problems, [&](const RenderProblem& problem) {
    return problem.kind == kind && (problem.detail == line || problems.size() >= kMostKinds);
  });
  if (known == problems.end()) return problems.push_back({kind, line});
  ++known->count;
}

void PageState::note_failure(RenderProblem::Kind kind, std::string_view detail) {
  note(kind, detail);
  ++failed_calls;
  is_degraded = true;
}

void PageState::note_shared_data(std::string_view detail) {
  note(RenderProblem::Kind::Unanswered, detail);
  ++shared_data_requests;
}

void PageState::add_category(const std::string& name) {
  if (categories_seen_.insert(name).second) categories.push_back(name);
}

std::string escape_wikitext(std::string_view text) {
  static constexpr ByteSet kAlways("\"&'<=>[]{|};");
  static constexpr ByteSet kAtLineStart("#*: \t\n\r");
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    const bool starts_line = i == 0 || text[i - 1] == '\n' || text[i - 1] == '\r';
    const bool is_markup = kAlways(text[i]) ||
                           (starts_line && (kAtLineStart(text[i]) || rest.starts_with("----"))) ||
                           (text[i] == '_' && i > 0 && text[i - 1] == '_') || rest.starts_with("://");
    if (is_markup) {
      safe.append("&#").append(std::to_string(text[i])).push_back(';');
    } else {
      safe += text[i];
    }
  }
  return safe;
}

std::string escape_html(std::string_view text, bool keeps_references) {
  std::string safe;
  safe.reserve(text.size());
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '{' || c == '}' || (c == '&' && !keeps_references)) {
      safe.append("&#")
          .append(std::to_string(c))
          .push_back(';');  // Braces could be taken for a language variant's.
    } else {
      safe += c;
    }
  }
  return safe;
}

}  // namespace wikicrawl::wikitext
