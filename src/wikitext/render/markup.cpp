#include "wikitext/render/markup.h"

#include "wikitext/render/blocks.h"
#include "wikitext/render/lines.h"
#include "wikitext/render/links.h"
#include "wikitext/render/quotes.h"
#include "wikitext/render/sanitizer.h"
#include "wikitext/render/tables.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

/// Removes __NOTOC__ and the like.
std::string take_switches(std::string_view text, PageState& state) {
  constexpr std::size_t kLongest = 100;
  static const StringSet& of_extensions = vocabulary("switch");
  static const StringSet& of_disambiguation = vocabulary("disambiguation-switch");
  std::string rest;
  while (contains(text, "__")) {
    rest += before(text, "__");
    text.remove_prefix(text.find("__"));
    const std::size_t end = text.substr(0, kLongest).find("__", 2);
    const std::string_view word = text.substr(0, end == std::string_view::npos ? 0 : end + 2);
    const std::string_view id = state.site.magic_word(word);
    const bool is_switch = !id.empty() || of_extensions.contains(word) || of_disambiguation.contains(word);
    state.is_disambiguation |= of_disambiguation.contains(word) || id == "disambiguation";
    state.is_hidden_category |= id == "hiddencat";
    state.converts_text &= id != "nocontentconvert";
    state.converts_title &= id != "notitleconvert";
    if (!is_switch) rest += '_';
    text.remove_prefix(is_switch ? word.size() : 1);
  }
  return rest.append(text);
}

}  // namespace

// The order of the passes is MediaWiki's, and decides which markup can contain which.
std::string render_inline(std::string expanded, PageState& state) {
  std::string text = std::move(expanded);
  if (contains(text, "<")) text = sanitize_html(text, state);
  if (contains(text, "|")) text = render_tables(std::move(text), state);
  if (contains(text, "__")) text = take_switches(text, state);
  text = render_headings_and_rules(text);
  if (contains(text, "[[")) text = render_links(text, state);
  if (contains(text, "''")) text = render_quotes(text);
  if (contains(text, "[")) text = render_external_links(text);
  return text;
}

std::string render_page(std::string expanded, PageState& state, VariantConverter& converter) {
  std::string html = render_inline(std::move(expanded), state);
  html = state.markers.restore(std::move(html), StripMarkers::Kind::General);
  html = converter.convert_page(std::move(html), state.converts_text);
  html = state.markers.restore(render_blocks(html), std::nullopt);
  return contains(html, "&") ? escape_stray_ampersands(html) : html;
}

}  // namespace wikicrawl::wikitext
