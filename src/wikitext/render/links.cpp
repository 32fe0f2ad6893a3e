#include "wikitext/render/links.h"

#include <unicode/uchar.h>

#include "engines/mediawiki/media_files.h"
#include "text/unicode.h"
#include "url/percent.h"
#include "wikitext/render/quotes.h"
#include "wikitext/render/sanitizer.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// Returns where the brackets of an image close, if its caption has links. The text starts within the
/// caption.
std::size_t end_of_caption(std::string_view text) {
  for (std::size_t at = text.find("[["); at != kNone;) {
    const std::size_t next = text.find("[[", at + 2);
    const std::string_view piece = text.substr(0, next);
    const std::size_t inner_end = piece.find("]]", at);
    if (inner_end == kNone) break;
    if (const std::size_t end = piece.find("]]", inner_end + 2); end != kNone) return end;
    at = next;
  }
  return kNone;
}

/// Splits an image's options at their bars, except those within links.
std::vector<std::string_view> split_options(std::string_view text) {
  std::vector<std::string_view> options;
  std::size_t begin = 0;
  bool is_nested = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view pair = text.substr(i, 2);
    if (pair == "[[" || pair == "-{" || pair == "]]" || pair == "}-")
      is_nested = pair == "[[" || pair == "-{";
    if (text[i] != '|' || is_nested) continue;
    options.push_back(trim(text.substr(begin, i - begin)));
    begin = i + 1;
  }
  options.push_back(trim(text.substr(begin)));
  return options;
}

std::size_t address_size(std::string_view text) {
  static constexpr ByteSet kNotInAddress("[]<>\" \t\n\x7F");
  text = text.substr(0, kNotInAddress.span(text, false));
  for (const std::string_view end : {"&lt;", "\u00A0", "\u3000"}) text = before(text, end);
  return text.size();
}

struct SubpageLink {
  std::string target;
  std::string label;  ///< For a link without one.
};

/// Resolves [[/Part]], [[../]] and [[../Other]]. A slash at the end leaves the path out of the label.
std::optional<SubpageLink> resolve_subpage_link(std::string_view typed, const PageState& state) {
  if ((!typed.starts_with('/') && !typed.starts_with("../")) ||
      !state.site.has_subpages(state.title.namespace_id))
    return std::nullopt;
  std::string_view name = trim(before(typed, "#"));
  const std::string fragment(typed.substr(before(typed, "#").size()));
  std::string target = state.site.full_text(state.title);
  const bool is_child = name.starts_with('/');
  if (is_child) name.remove_prefix(1);
  for (; !is_child && name.starts_with("../"); name.remove_prefix(3)) {
    if (!contains(target, "/")) return std::nullopt;
    target.resize(target.rfind('/'));
  }
  const bool hides_path = name.ends_with('/');
  name = name.substr(0, name.find_last_not_of('/') + 1);
  if (!trim(name).empty()) target.append("/").append(trim(name));
  target += fragment;
  return SubpageLink{target, hides_path ? std::string(name) + fragment
                             : is_child ? std::string(typed)
                                        : target};
}

class LinkRenderer {
 public:
  explicit LinkRenderer(PageState& state) : state_(state) {}

  std::string render(std::string_view text) && {
    html_.reserve(text.size() + (text.size() / 2));
    for (rest_ = text; contains(rest_, "[[");) {
      html_ += before(rest_, "[[");
      rest_ = after(rest_, "[[");
      if (!take_link()) html_ += "[[";
    }
    return std::move(html_.append(rest_));
  }

 private:
  bool take_link() {
    static constexpr ByteSet kNotInTarget("<>[]|{}\n\x7F");
    const std::string_view piece = before(rest_, "[[");
    const std::string_view typed = piece.substr(0, kNotInTarget.span(piece, false));
    const bool has_label = piece.substr(typed.size()).starts_with('|');
    if (!has_label && !piece.substr(typed.size()).starts_with("]]")) return false;
    const std::string decoded = contains(typed, "%") ? percent_decode(typed) : "";
    std::string_view target = decoded.empty() ? typed : decoded;
    target.remove_prefix(ByteSet(" ").span(target));
    if (target.substr(0, 10).find_first_of(":/") != kNone && protocol_size(target) > 0) return false;
    const std::optional<SubpageLink> subpage = resolve_subpage_link(target, state_);
    const std::optional<Title> title = state_.site.parse_title(subpage ? subpage->target : target);
    if (!title) return false;
    if (subpage) target = subpage->label;

    const bool is_forced = target.starts_with(':');
    const bool is_image = !is_forced && title->namespace_id == kFileNamespace;
    std::size_t end =
        piece.find("]]", typed.size() + (has_label && !is_image ? 2 : 0));  // A label is not empty.
    if (end == kNone && is_image) end = end_of_caption(rest_);
    if (end == kNone) return false;
    // The first of three brackets closes an external link.
    if (has_label && rest_.substr(end).starts_with("]]]") && contains(rest_.substr(0, end), "[")) ++end;
    const std::string_view label = has_label ? rest_.substr(typed.size() + 1, end - typed.size() - 1) : "";
    rest_.remove_prefix(end + 2);

    if (title->namespace_id == kTemplateNamespace && state_.missing_templates.contains(title->text))
      return true;
    if ((is_image || title->namespace_id == kMediaNamespace) && mediawiki::is_audio_file(title->text)) {
      html_ += "<img data-mwtitle=\"";
      append_attribute_value(html_, escape_html(title->text));
      html_ += "\">";
    }
    if (is_image) {
      add_image(label);
    } else if (is_forced || !take_invisible(*title)) {
      add_link(*title, has_label ? render_quotes(label)
                                 : replace_all(target.substr(is_forced ? 1 : 0), "''", "&#39;&#39;"));
    }
    return true;
  }

  /// Takes a category or a language link, with the white space before it. Returns whether it was one.
  bool take_invisible(const Title& title) {
    const bool is_category = title.namespace_id == kCategoryNamespace;
    const Interwiki* other = title.interwiki.empty() ? nullptr : state_.site.find_interwiki(title.interwiki);
    if (!is_category && (other == nullptr || !other->is_language)) return false;
    if (is_category) state_.add_category(title.text);
    while (!html_.empty() && is_space(html_.back())) html_.pop_back();
    return true;
  }

  void add_link(const Title& title, std::string_view label) {
    static constexpr ByteSet kMarkup("[\n");
    if (title.is_same_page(state_.title) || (title.text.empty() && title.interwiki.empty())) {
      html_ += title.fragment.empty() ? "<a class=\"selflink\">" : "<a class=\"mw-selflink-fragment\">";
    } else {
      html_ += "<a title=\"";
      const std::string name = state_.site.full_text(title);
      append_attribute_value(html_, contains(name, "&") ? escape_html(name) : name);
      if (!title.fragment.empty()) {
        html_ += "\" href=\"./#";
        append_attribute_value(html_, escape_html(replace_all(title.fragment, " ", "_")));
      }
      html_ += "\">";
    }
    if (is_article(title)) state_.linked_articles.push_back(title.text);
    if (kMarkup.span(label, false) == label.size()) {
      html_ += label;
    } else {
      html_ += replace_all(replace_all(label, "[", "&#91;"), "\n", " ");
    }
    html_.append(take_trail()).append("</a>");
  }

  /// Returns whether a link leads to an article of this wiki. The prefixes of other wikis are not all known,
  /// but they are written in lower case, or are one letter.
  static bool is_article(const Title& title) {
    if (title.namespace_id != 0 || !title.interwiki.empty() || title.text.empty()) return false;
    const std::string_view prefix = contains(title.text, ":") ? before(title.text, ":") : "";
    return prefix.empty() || (prefix.size() > 1 && prefix != ascii_lower(prefix));
  }

  /// Returns the letters that join the link, as in [[cat]]s.
  std::string_view take_trail() {
    std::size_t size = 0;
    for (std::size_t next = 0; next < rest_.size(); size = next) {
      const char32_t letter = next_code_point(rest_, next);
      if (u_islower(static_cast<UChar32>(letter)) == 0 ||
          (letter > 'z' && state_.site.language.code() == "en"))
        break;
    }
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  /// Renders an image. Only a framed image shows its caption, but any caption's links count.
  void add_image(std::string_view options) {
    std::string_view caption;
    bool is_framed = false;
    for (const std::string_view option : split_options(options)) {
      const std::string_view id = state_.site.image_option(option);
      if (id.empty()) caption = option;
      is_framed |= id == "img_thumbnail" || id == "img_framed" || id == "img_manualthumb";
    }
    const std::string html =
        render_quotes(render_external_links(LinkRenderer(state_).render(replace_all(caption, "\n", " "))));
    html_ +=
        is_framed ? "<div class=\"thumb\"><div class=\"thumbcaption\">" + html + "</div></div>" : "<img>";
  }

  PageState& state_;
  std::string_view rest_;
  std::string html_;
};

}  // namespace

std::string render_links(std::string_view text, PageState& state) { return LinkRenderer(state).render(text); }

std::string render_external_links(std::string_view text) {
  static constexpr ByteSet kLabelEnds("]\n");
  std::string html;
  html.reserve(text.size());
  while (contains(text, "[")) {
    html += before(text, "[");
    text = after(text, "[");
    const std::size_t scheme = protocol_size(text);
    const std::size_t address = scheme == 0 ? 0 : address_size(text);
    const std::size_t end = address > scheme ? kLabelEnds.span(text, false) : 0;
    if (end > 0 && text.substr(end).starts_with(']')) {
      const std::string_view label = text.substr(address, end - address);
      html += trim(label).empty() ? "<a class=\"autonumber\" href=\"" : "<a class=\"external\" href=\"";
      append_attribute_value(html, text.substr(0, address));
      html.append("\">").append(label.substr(ByteSet(" ").span(label))).append("</a>");
      text.remove_prefix(end + 1);
    } else {
      html.append("[").append(text.substr(0, end));  // No other link closes on that line either.
      text.remove_prefix(end);
    }
  }
  return html.append(text);
}

}  // namespace wikicrawl::wikitext
