#include "extract/wikitext/inline.h"

#include <array>

#include "engines/mediawiki/titles.h"
#include "extract/wikitext/templates.h"
#include "html/tag.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr int kFileNamespace = 6;
constexpr std::size_t kLongestLinkingTemplate = 4096;

constexpr std::array<std::string_view, 17> kDroppedTags{
    "ref",         "references",   "math",     "chem",  "ce",    "gallery",  "timeline", "score", "imagemap",
    "includeonly", "templatedata", "mapframe", "graph", "hiero", "inputbox", "script",   "style"};
constexpr std::array<std::string_view, 4> kLiteralTags{"nowiki", "pre", "source", "syntaxhighlight"};
constexpr std::array<std::string_view, 22> kInlineTags{
    "span", "small", "big", "sub", "em",  "u",   "s",    "code", "tt",   "font",      "abbr",
    "cite", "q",     "var", "kbd", "del", "ins", "ruby", "bdi",  "poem", "noinclude", "onlyinclude"};

/// So that neither HTML nor wikitext finds markup in it.
std::string literal(std::string_view text, bool and_references = false) {
  static constexpr ByteSet kMarkup("<>'\"|=*#:;{![-");
  std::string safe;
  for (const char c : text) {
    if (kMarkup(c) || (c == '&' && and_references)) {
      safe.append("&#").append(std::to_string(c)).push_back(';');
    } else {
      safe += c;
    }
  }
  return safe;
}

class InlineRenderer {
 public:
  InlineRenderer(std::string_view wikitext, std::string_view title, const Wiki& wiki, const Edition* edition)
      : rest_(wikitext), title_(literal(title, true)), wiki_(wiki), edition_(edition), out_(result_.text) {
    out_.reserve(wikitext.size() * 2);
  }

  InlineWikitext render() && {
    while (!rest_.empty()) {
      static constexpr ByteSet kSpecial("{}[]|=<'_\n");
      copy(kSpecial.span(rest_, false));
      if (!rest_.empty() && !take_markup()) copy(1);
    }
    Strings& links = result_.linked_titles;
    std::ranges::sort(links);
    links.erase(std::ranges::unique(links).begin(), links.end());
    return std::move(result_);
  }

 private:
  /// An open template or link, by places in the output.
  struct Frame {
    bool is_link;
    std::size_t start;
    std::vector<std::pair<std::size_t, std::size_t>> bars;  ///< Each | and the first = behind it.
  };

  void copy(std::size_t size) {
    out_ += rest_.substr(0, size);
    rest_.remove_prefix(size);
  }

  bool take_markup() {
    const bool doubled = rest_.size() > 1 && rest_[1] == rest_[0];
    switch (rest_[0]) {
      case '{':
      case '[':
        if (!doubled) return rest_[0] == '[' && open_external_link();
        if (rest_.starts_with("{{{") && take_parameter()) return true;
        if (frames_.size() < kMaxWikitextNesting) frames_.push_back({rest_[0] == '[', out_.size(), {}});
        copy(2);
        return true;
      case '}':
      case ']':
        return (doubled && close_frame(rest_[0] == ']')) || close_external_link();
      case '|':
        if (!frames_.empty()) frames_.back().bars.emplace_back(out_.size(), kNone);
        return false;
      case '=':
        if (!frames_.empty() && !frames_.back().bars.empty())
          frames_.back().bars.back().second = std::min(frames_.back().bars.back().second, out_.size());
        return false;
      case '<':
        return take_tag();
      case '\'':
        return doubled && take_quotes();
      case '_':
        return doubled && take_switch();
      default:
        return end_line();
    }
  }

  bool end_line() {
    external_link_depth_ = kNone;
    if (std::exchange(italic_, false)) out_ += "</i>";
    if (std::exchange(bold_, false)) out_ += "</b>";
    // A link's target ends on its line, so one that is still open was a slip.
    while (!frames_.empty() && frames_.back().is_link && frames_.back().bars.empty()) frames_.pop_back();
    if (!frames_.empty()) return false;
    const std::string_view line = trim(std::string_view(out_).substr(line_start_));
    if (line.starts_with('=') && edition_ != nullptr && edition_->flag("headword")) {
      const auto title = tokens(line, "=");
      follows_entry_heading_ = !title.empty() && edition_->part_of_speech(title[0]).has_value();
    } else if (!line.empty()) {
      follows_entry_heading_ = false;
    }
    line_start_ = out_.size() + 1;
    return false;
  }

  bool take_quotes() {
    const std::size_t count = std::min(rest_.find_first_not_of('\''), rest_.size());
    rest_.remove_prefix(count);
    if (count == 4) out_ += "&#39;";
    if (count != 3 && count != 4) out_ += (italic_ = !italic_) ? "<i>" : "</i>";
    if (count >= 3) out_ += (bold_ = !bold_) ? "<b>" : "</b>";
    return true;
  }

  /// __NOTOC__ and the like.
  bool take_switch() {
    const std::string_view word = before(rest_.substr(2, 64), "__");
    if (word.empty() || !rest_.substr(2 + word.size()).starts_with("__") ||
        std::ranges::any_of(word, [](char c) { return is_ascii(c) && !is_upper(c) && c != '_'; }))
      return false;
    rest_.remove_prefix(word.size() + 4);
    return true;
  }

  /// Outside a template, {{{1|x}}} shows its default.
  bool take_parameter() {
    const std::string_view inside = before(rest_.substr(3, 200), "}}}");
    if (!rest_.substr(3 + inside.size()).starts_with("}}}") || inside.find_first_of("{}[<\n") != kNone)
      return false;
    out_ += after(inside, "|");
    rest_.remove_prefix(inside.size() + 6);
    return true;
  }

  /// Drops the address. The label is read like any text.
  bool open_external_link() {
    const std::string_view tail = rest_.substr(1, 2000);
    if (!(tail.starts_with("http://") || tail.starts_with("https://") || tail.starts_with("//")))
      return false;
    const std::string_view line = before(tail, "\n");
    const std::string_view address = before(before(line, "]"), " ");
    if (!contains(line, "]") || contains(address, "[")) return false;
    rest_.remove_prefix(1 + address.size() + (line[address.size()] == ' ' ? 1 : 0));
    external_link_depth_ = frames_.size();
    return true;
  }

  bool close_external_link() {
    if (rest_[0] != ']' || external_link_depth_ != frames_.size()) return false;
    external_link_depth_ = kNone;
    rest_.remove_prefix(1);
    return true;
  }

  bool take_tag() {
    if (rest_.starts_with("<!--")) {
      rest_ = after(rest_, "-->");
      return true;
    }
    const bool closing = rest_.starts_with("</");
    const std::string_view tail = rest_.substr(closing ? 2 : 1, 1000);
    const std::string name = ascii_lower(tail.substr(0, tail.find_first_of(" \n/>")));
    const std::size_t size = tail.find('>') + (closing ? 3 : 2);
    // A modifier of a template's argument, as in "word<t:gloss>".
    if (!frames_.empty() && contains(name, ":") && !name.starts_with("http") && contains(tail, ">") &&
        !contains(before(tail, ">"), "}}")) {
      rest_.remove_prefix(size);
      return true;
    }
    const html::TagInfo info = html::tag_info(name);
    const bool encloses = has(kDroppedTags, name) || has(kLiteralTags, name);
    const bool is_html = has(kInlineTags, name) || info.block || info.tag == html::Tag::B ||
                         info.tag == html::Tag::I || info.tag == html::Tag::Strong ||
                         info.tag == html::Tag::Sup || info.tag == html::Tag::Rt || info.tag == html::Tag::Rp;
    if (!contains(tail, ">") || (!encloses && !is_html)) {
      out_ += "&lt;";
      rest_.remove_prefix(1);
    } else if (!encloses) {
      copy(size);
    } else {
      const bool is_empty = closing || rest_[size - 2] == '/';
      rest_.remove_prefix(size);
      if (!is_empty) take_enclosed(name);
    }
    return true;
  }

  [[nodiscard]] std::size_t find_end_tag(const std::string& name) const {
    std::size_t at = rest_.find("</");
    while (at != kNone && ascii_lower(rest_.substr(at + 2, name.size())) != name)
      at = rest_.find("</", at + 2);
    return at;
  }

  void take_enclosed(const std::string& name) {
    // Remembering that no end tag is left keeps many unclosed ones linear.
    const std::size_t end = has(never_closed_, name) ? kNone : find_end_tag(name);
    if (end == kNone) {
      add_once(never_closed_, name);
      return;
    }
    if (name == "nowiki") {
      out_ += literal(rest_.substr(0, end));
    } else if (has(kLiteralTags, name)) {
      out_ += "<pre><code>" + replace_all(literal(rest_.substr(0, end)), "\n", "<br>") + "</code></pre>";
    }
    rest_ = after(rest_.substr(end), ">");
  }

  bool close_frame(bool is_link) {
    while (!is_link && !frames_.empty() && frames_.back().is_link) frames_.pop_back();
    if (frames_.empty() || frames_.back().is_link != is_link) return false;
    const Frame frame = std::move(frames_.back());
    frames_.pop_back();
    rest_.remove_prefix(2);

    const std::string_view all = out_;
    const auto piece = [&](std::size_t from, std::size_t bar) {
      return trim(all.substr(from, (bar < frame.bars.size() ? frame.bars[bar].first : all.size()) - from));
    };
    const std::string_view name = piece(frame.start + 2, 0);
    std::string html;
    if (is_link) {
      html = link(name, frame.bars.empty() ? "" : trim(all.substr(frame.bars[0].first + 1)));
    } else {
      TemplateCall call{fold_case(replace_all(name, "_", " ")), name, {}, {}};
      for (std::size_t i = 0; i < frame.bars.size(); ++i) {
        const auto [bar, equals] = frame.bars[i];
        if (equals == kNone) call.positional.push_back(piece(bar + 1, i + 1));
        if (equals != kNone)
          call.named.emplace_back(trim(all.substr(bar + 1, equals - bar - 1)), piece(equals + 1, i + 1));
      }
      const bool starts_line = frames_.empty() && frame.start == line_start_;
      html = render_template(call,
                             {title_, all.substr(std::min(line_start_, all.size())).starts_with('='),
                              starts_line, starts_line && follows_entry_heading_},
                             edition_);
      if (html.size() < kLongestLinkingTemplate) note_template_links(html);
      if (html.size() > 2 * (all.size() - frame.start) + 4096)
        html.clear();  // No template may multiply its arguments.
    }
    out_.resize(frame.start);
    out_ += html;
    return true;
  }

  void note_link(std::string_view target) {
    if (std::string title = mediawiki::canonical_title(wiki_, target);
        !title.empty() && mediawiki::namespace_of(wiki_, title) == 0)
      result_.linked_titles.push_back(std::move(title));
  }

  /// The tables write a template's link as <a>title</a>.
  void note_template_links(std::string_view html) {
    for (html = after(html, "<a>"); !html.empty(); html = after(html, "<a>")) {
      const std::string_view text = before(html, "<");
      if (html.substr(text.size()).starts_with("</a>") && !contains(text, "&") && !contains(text, ":"))
        note_link(before(text, "#"));
    }
  }

  std::string link(std::string_view target, std::string_view label) {
    const bool as_text = target.starts_with(':');
    if (as_text) target.remove_prefix(1);
    const std::string title = mediawiki::normalise_title(before(target, "#"));
    const int id = mediawiki::namespace_of(wiki_, title);
    const std::string_view prefix = contains(title, ":") ? before(title, ":") : "";
    const bool other_language =
        id == 0 && !prefix.empty() && prefix == ascii_lower(prefix) && is_language_code(before(prefix, "-"));
    if (const std::string_view name = trim(after(title, ":"));
        !as_text && id == kCategoryNamespace && !name.empty() && categories_seen_.emplace(name).second)
      result_.categories.push_back(printable(name));
    if (!as_text && (id == kCategoryNamespace || id == kFileNamespace || (other_language && label.empty())))
      return "";

    // Prefixes of other wikis are written in lower case, or are one letter.
    if (prefix.empty() || (prefix.size() > 1 && prefix != ascii_lower(prefix))) note_link(title);
    if (label.empty()) return "<a>" + std::string(target) + "</a>";
    return "<a title=\"" + literal(title) + "\">" + std::string(label) + "</a>";
  }

  std::string_view rest_;
  std::string title_;
  const Wiki& wiki_;
  const Edition* edition_;
  InlineWikitext result_;
  std::string& out_;
  std::vector<Frame> frames_;
  Strings never_closed_;
  StringSet categories_seen_;
  std::size_t line_start_ = 0;
  std::size_t external_link_depth_ = kNone;  ///< The frames that were open at its start.
  bool follows_entry_heading_ = false;
  bool italic_ = false;
  bool bold_ = false;
};

}  // namespace

InlineWikitext render_inline(std::string_view wikitext, std::string_view title, const Wiki& wiki,
                             const Edition* edition) {
  return InlineRenderer(wikitext, title, wiki, edition).render();
}

}  // namespace wikicrawl
