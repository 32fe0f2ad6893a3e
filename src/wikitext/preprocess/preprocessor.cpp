#include "wikitext/preprocess/preprocessor.h"

#include <algorithm>

#include "base/strings.h"

namespace wikicrawl::wikitext {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
/// Deeper calls stay text, which bounds every recursion over the tree.
constexpr std::uint8_t kMaxHeight = 100;

/// Nodes go into one list, delimiters included. Closing braces turn the end of that list into a call, so
/// whatever is never closed is text already.
class Preprocessor {
 public:
  Preprocessor(std::string_view text, Reading reading, const SiteConfig& site)
      : site_(site),
        text_(text),
        reading_(reading),
        only_marked_parts_(reading == Reading::AsTemplate && contains(text, "<onlyinclude>") &&
                           contains(text, "</onlyinclude>")) {}

  std::vector<Node> run() && {
    static constexpr ByteSet kSpecialOutside("{[<\n");
    static constexpr ByteSet kSpecialInside("{}[]<\n|=");
    if (only_marked_parts_) skip_to_marked_part();
    start_line();
    while ((at_ += (open_.empty() ? kSpecialOutside : kSpecialInside).span(text_.substr(at_), false)) <
           text_.size())
      step();
    end_line();
    end_text();
    return std::move(nodes_);
  }

 private:
  enum class Opener : std::uint8_t { Braces, Brackets, Variant, Heading };

  /// Only braces make a node. The others keep bars and equals signs from splitting an enclosing call.
  struct Open {
    Opener opener;
    std::size_t count = 0;
    std::size_t node = 0;            ///< That of the braces.
    std::size_t first_boundary = 0;  ///< Its bars and equals signs are those from here on.
    bool follows_hyphen = false;
  };

  struct Boundary {
    std::size_t node;
    bool is_equals;
  };

  [[nodiscard]] bool is_in(Opener opener) const { return !open_.empty() && open_.back().opener == opener; }
  [[nodiscard]] bool awaits_equals() const {
    return is_in(Opener::Braces) && boundaries_.size() > open_.back().first_boundary &&
           !boundaries_.back().is_equals;
  }
  [[nodiscard]] std::size_t run_of(char c, std::size_t most = kNone) const {
    const std::string_view rest = text_.substr(at_, most);
    return std::min(rest.find_first_not_of(c), rest.size());
  }

  void end_text() {
    if (at_ > text_start_)
      nodes_.emplace_back(Node::Kind::Text, text_.substr(text_start_, at_ - text_start_));
    text_start_ = at_;
  }

  void drop_up_to(std::size_t end) {
    end_text();
    text_start_ = at_ = std::min(end, text_.size());
  }

  /// Returns its place.
  std::size_t add_delimiter(std::size_t size) {
    end_text();
    at_ += size;
    end_text();
    return nodes_.size() - 1;
  }

  void step() {
    const char c = text_[at_];
    if (c == '<') return read_angle_bracket();
    if (c == '{') return open_braces();
    if (c == '}' && is_in(Opener::Braces) && run_of('}', 2) == 2) return close_braces();
    if ((c == '|' && is_in(Opener::Braces)) || (c == '=' && awaits_equals()))
      return boundaries_.push_back({add_delimiter(1), c == '='});
    if (c == '[') {
      const std::size_t count = run_of('[');
      if (count >= 2 && !open_.empty()) open_.push_back({Opener::Brackets, count});
      at_ += count;
    } else if (c == ']' && is_in(Opener::Brackets) && run_of(']', 2) == 2) {
      open_.back().count -= 2;
      if (open_.back().count < 2) open_.pop_back();
      at_ += 2;
    } else if (is_in(Opener::Variant) && text_.substr(at_).starts_with("}-")) {
      open_.pop_back();
      at_ += 2;
    } else {
      if (c == '\n') end_line();
      ++at_;
      if (c == '\n') start_line();
    }
  }

  void end_line() {
    if (!open_.empty() || heading_start_ == kNone) return;
    std::string_view line = trim(text_.substr(heading_start_, at_ - heading_start_));
    heading_start_ = kNone;
    while (line.ends_with("-->") && contains(line, "<!--")) line = trim(line.substr(0, line.rfind("<!--")));
    if (line.size() < 3 || !line.ends_with('=')) return;
    end_text();
    nodes_.emplace_back(Node::Kind::HeadingEnd, text_.substr(at_, 0));
  }

  void start_line() {
    if (is_in(Opener::Heading)) open_.pop_back();
    const std::size_t count = run_of('=', 6);
    if (open_.empty()) heading_start_ = count > 0 ? at_ : kNone;
    if (count == 0 || open_.empty() || (count == 1 && awaits_equals())) return;
    open_.push_back({Opener::Heading});
    at_ += count;
  }

  void open_braces() {
    const std::size_t count = run_of('{');
    const bool follows_hyphen = at_ > text_start_ && text_[at_ - 1] == '-';
    if (count >= 2)
      return open_.push_back(
          {Opener::Braces, count, add_delimiter(count), boundaries_.size(), follows_hyphen});
    if (follows_hyphen && !open_.empty()) open_.push_back({Opener::Variant});
    ++at_;
  }

  void close_braces() {
    const Open open = open_.back();
    open_.pop_back();
    const std::size_t count = run_of('}', std::min<std::size_t>(open.count, 3));
    const std::size_t left = open.count - count;
    end_text();
    const char* start = nodes_[open.node].text.data() + left;
    Node call(count == 3 ? Node::Kind::Parameter : Node::Kind::Call, {start, text_.data() + at_ + count});
    call.starts_line = left == 0 && start > text_.data() && start[-1] == '\n';
    const auto first = nodes_.begin() + static_cast<std::ptrdiff_t>(open.node + 1);
    call.children.assign(std::make_move_iterator(first), std::make_move_iterator(nodes_.end()));
    split_into_parts(call, open);
    boundaries_.resize(open.first_boundary);
    nodes_.erase(left > 0 ? first : first - 1, nodes_.end());
    if (left > 0) nodes_.back().text.remove_suffix(count);
    if (left >= 2)
      open_.push_back({Opener::Braces, left, open.node, open.first_boundary, open.follows_hyphen});
    if (left == 1 && open.follows_hyphen && !open_.empty()) open_.push_back({Opener::Variant});

    for (const Node& child : call.children)
      call.height = std::max<std::uint8_t>(call.height, child.height + 1);
    if (call.height > kMaxHeight) call = Node(Node::Kind::Text, call.text);
    nodes_.push_back(std::move(call));
    text_start_ = at_ += count;
  }

  void split_into_parts(Node& call, const Open& open) const {
    const Node* children = call.children.data();
    call.parts.reserve(boundaries_.size() - open.first_boundary + 1);
    call.parts.push_back({children});
    for (const Boundary& boundary : std::span(boundaries_).subspan(open.first_boundary)) {
      const Node* delimiter = children + (boundary.node - open.node - 1);
      Part& part = call.parts.back();
      (boundary.is_equals ? part.equals : part.size) = static_cast<std::size_t>(delimiter - part.first);
      if (!boundary.is_equals) call.parts.push_back({delimiter + 1});
    }
    call.parts.back().size =
        static_cast<std::size_t>(children + call.children.size() - call.parts.back().first);
  }

  void skip_to_marked_part() {
    constexpr std::string_view kTag = "<onlyinclude>";
    const std::size_t found = text_.find(kTag, at_);
    drop_up_to(found == kNone ? kNone : found + kTag.size());
  }

  /// Reads a comment. One that has a line to itself takes that line with it.
  void read_comment() {
    static constexpr ByteSet kBlanks(" \t");
    const auto end_of_comment = [&](std::size_t start) {
      return std::min(text_.find("-->", start + 4), text_.size() - 3) + 3;
    };
    std::size_t start = at_;
    while (start > text_start_ && kBlanks(text_[start - 1])) --start;
    std::size_t end = at_;
    if (start > 0 && text_[start - 1] == '\n') {
      while (text_.substr(end).starts_with("<!--")) {
        end = end_of_comment(end);
        end += kBlanks.span(text_.substr(end));
      }
    }
    if (end == at_ || !text_.substr(end).starts_with('\n')) return drop_up_to(end_of_comment(at_));
    at_ = start;
    drop_up_to(end + 1);
    start_line();
  }

  /// Returns where </name> starts and ends, or kNone.
  std::pair<std::size_t, std::size_t> find_end_tag(const std::string& name, std::size_t from) {
    static constexpr ByteSet kSpaces(" \t\n\r");
    // Remembering a failure keeps many unclosed tags linear.
    for (std::size_t at = has(never_closed_, name) ? kNone : text_.find("</", from); at != kNone;
         at = text_.find("</", at + 2)) {
      if (!equals_ignoring_case(text_.substr(at + 2, name.size()), name)) continue;
      std::size_t end = at + 2 + name.size();
      end += kSpaces.span(text_.substr(end));
      if (text_.substr(end).starts_with('>')) return {at, end + 1};
    }
    add_once(never_closed_, name);
    return {kNone, kNone};
  }

  void read_angle_bracket() {
    static constexpr ByteSet kNameEnds(" \t\n\r/>");
    constexpr std::size_t kLongestName = 32;
    const std::string_view rest = text_.substr(at_ + 1);
    if (rest.starts_with("!--")) return read_comment();
    if (only_marked_parts_ && rest.starts_with("/onlyinclude>")) return skip_to_marked_part();
    const bool closes = rest.starts_with('/');
    const std::string_view tail = rest.substr(closes ? 1 : 0, kLongestName);
    const std::string name = ascii_lower(tail.substr(0, kNameEnds.span(tail, false)));
    const bool as_template = reading_ == Reading::AsTemplate;
    const bool is_ignored =
        as_template ? name == "includeonly" : name == "noinclude" || name == "onlyinclude";
    const bool hides_content = !closes && name == (as_template ? "noinclude" : "includeonly");
    const bool is_known = is_ignored || hides_content || (!closes && site_.is_extension_tag(name));
    const std::size_t end = is_known && has_more_tags_ ? text_.find('>', at_) : kNone;
    if (end == kNone) {
      has_more_tags_ &= !is_known;
      ++at_;
    } else if (is_ignored || (hides_content && text_[end - 1] == '/')) {
      drop_up_to(end + 1);
    } else if (hides_content) {
      drop_up_to(find_end_tag(name, end).second);
    } else {
      read_extension_tag(name, end);
    }
  }

  void read_extension_tag(const std::string& name, std::size_t bracket) {
    const bool is_empty = text_[bracket - 1] == '/';
    const auto [content_end, end] = is_empty ? std::pair(bracket, bracket + 1) : find_end_tag(name, bracket);
    if (end == kNone) {
      at_ = bracket + 1;
      return;
    }
    end_text();
    const std::size_t attributes = at_ + 1 + name.size();
    Node& tag = nodes_.emplace_back(Node::Kind::Tag, text_.substr(at_, end - at_));
    tag.children.emplace_back(Node::Kind::Text, text_.substr(at_ + 1, name.size()));
    tag.children.emplace_back(Node::Kind::Text,
                              text_.substr(attributes, bracket - attributes - (is_empty ? 1 : 0)));
    if (!is_empty)
      tag.children.emplace_back(Node::Kind::Text, text_.substr(bracket + 1, content_end - bracket - 1));
    text_start_ = at_ = end;
  }

  const SiteConfig& site_;
  std::string_view text_;
  Reading reading_;
  bool only_marked_parts_;
  std::size_t at_ = 0;
  std::size_t text_start_ = 0;         ///< From here up to `at_` is text that has no node yet.
  std::size_t heading_start_ = kNone;  ///< Of a line outside any call that begins like a heading.
  std::vector<Node> nodes_;
  std::vector<Open> open_;
  std::vector<Boundary> boundaries_;
  Strings never_closed_;
  bool has_more_tags_ = true;
};

}  // namespace

std::vector<Node> preprocess(std::string_view text, Reading reading, const SiteConfig& site) {
  return Preprocessor(text, reading, site).run();
}

}  // namespace wikicrawl::wikitext
