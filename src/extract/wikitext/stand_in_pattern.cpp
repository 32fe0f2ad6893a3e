#include "extract/wikitext/stand_in_pattern.h"

#include "text/languages.h"
#include "text/unicode.h"
#include "wikitext/page_state.h"

namespace wikicrawl {

namespace {

/// Returns where the first of `wanted` stands outside all braces, or the text's size.
std::size_t find_outside_braces(std::string_view text, char wanted) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (depth == 0 && text[i] == wanted) return i;
    depth += text[i] == '{' ? 1 : text[i] == '}' ? -1 : 0;
  }
  return text.size();
}

/// Removes the text up to the next colon, and returns it.
std::string_view take_part(std::string_view& text) {
  const std::string_view part = text.substr(0, find_outside_braces(text, ':'));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

/// Returns a language's name in the edition's language; empty if ICU has none.
const std::string& name_of_language(std::string_view code, const Edition& edition) {
  constexpr std::size_t kMostRemembered = 20'000;
  thread_local StringMap<std::string> names;
  if (names.size() > kMostRemembered) names.clear();
  const auto [entry, is_new] = names.try_emplace(edition.code() + " " + std::string(code));
  if (!is_new || !looks_like_language_code(before(code, "."))) return entry->second;
  const std::string usual = edition.language_of_code(before(code, "."));
  for (const TableRow& row : edition.rows("language")) {
    if (row[0] == usual && entry->second.empty()) entry->second = row[1];
  }
  if (const std::string name = language_name(usual, edition.code()); entry->second.empty() && name != usual)
    entry->second = name;
  return entry->second;
}

class Filler {
 public:
  explicit Filler(const StandInValues& values) : values_(values) {}

  void fill(std::string_view pattern, std::string& text) const {
    for (std::size_t at = 0; (at = pattern.find('$')) != std::string_view::npos;) {
      text += pattern.substr(0, at);
      const char name = pattern.at(at + 1);
      pattern.remove_prefix(at + 2);
      if (name != '{') {
        add_variable(name, text);
        continue;
      }
      const std::size_t close = find_outside_braces(pattern, '}');
      add_expression(pattern.substr(0, close), text);
      pattern.remove_prefix(close + 1);
    }
    text += pattern;
  }

 private:
  /// Returns the first of "a|b" that is given.
  [[nodiscard]] std::string_view argument(std::string_view keys) const {
    for (; !keys.empty(); keys = after(keys, "|")) {
      const std::string_view key = before(keys, "|");
      const std::string_view value = key == "V"   ? values_.value
                                     : key == "K" ? values_.key
                                     : key == "S" ? values_.star
                                                  : values_.call.argument(key);
      if (!value.empty()) return value;
    }
    return {};
  }

  void add_variable(char name, std::string& text) const {
    if (is_digit(name) || name == 'K' || name == 'V' || name == 'S') text += argument({&name, 1});
    if (name == '*') text += values_.call.listed();
    if (name == 'M') text += values_.call.measure();
    if (name == 'C') text += values_.language;
    if (name == 'N') text += '\n';
    if (name == 'T') text += wikitext::escape_wikitext(values_.page_title);
    if (name == 'L') text += marked_language(argument("K|S|1"), *values_.edition);
  }

  void add_expression(std::string_view expression, std::string& text) const {
    const std::string_view head = take_part(expression);
    const std::string_view operand = after(head, " ");
    if (contains(head, "=")) {
      const std::string_view value = argument(before(head, "="));
      const bool holds = std::ranges::any_of(split(after(head, "="), '|'), [&](std::string_view wanted) {
        return wanted.starts_with('*') ? value.ends_with(wanted.substr(1)) : value == wanted;
      });
      const std::string_view if_so = take_part(expression);
      fill(holds ? if_so : expression, text);
    } else if (head.starts_with("each ")) {
      add_loop(operand, expression, text);
    } else if (head.starts_with("language ")) {
      text += name_of_language(argument(operand), *values_.edition);
    } else if (head.starts_with("grammar ")) {
      text += grammar_from(static_cast<std::size_t>(parse_integer(operand).value()), expression);
    } else if (head.starts_with("capital ")) {
      text += capitalised(argument(operand));
    } else {
      text += argument(head);
    }
  }

  /// Repeats a pattern over the unnamed arguments from a number on, or over the `named` ones, or those named
  /// by `grammar` words.
  void add_loop(std::string_view which, std::string_view rest, std::string& text) const {
    const std::string_view body = take_part(rest);
    bool is_first = true;
    const auto add = [&](std::string_view key, std::string_view value) {
      if (value.empty()) return;
      if (!std::exchange(is_first, false)) fill(rest, text);
      StandInValues inner = values_;
      inner.key = key;
      inner.value = value;
      Filler(inner).fill(body, text);
    };
    if (const auto first = parse_integer(which)) {
      for (auto i = static_cast<std::size_t>(*first); i <= values_.call.positional.size(); ++i)
        add("", values_.call.positional[i - 1]);
      return;
    }
    for (const auto& [key, value] : values_.call.named) {
      if (which == "named" || values_.edition->grammar().read(key).is_all_grammar()) add(key, value);
    }
  }

  /// Spells out "1|s|pres", and puts `separator` in the place of each ";".
  [[nodiscard]] std::string grammar_from(std::size_t first, std::string_view separator) const {
    static const Strings persons{"first-person", "second-person", "third-person"};
    std::string text;
    for (std::size_t i = first; i <= values_.call.positional.size(); ++i) {
      Strings words;
      for (const std::string_view code : tokens(values_.call.positional[i - 1], "/")) {
        const bool is_person = ByteSet("123").span(code) == code.size();
        for (const char digit : is_person ? code : "")
          words.push_back(persons.at(static_cast<std::size_t>(digit - '1')));
        if (is_person) continue;
        const GrammarReading reading = values_.edition->grammar().read(code);
        words.push_back(reading.is_all_grammar() && reading.tags.any() ? join(names_of(reading.tags), " ")
                                                                       : std::string(code));
      }
      text += words == Strings{";"} ? std::string(separator) : join(words, "/") + " ";
    }
    return text;
  }

  const StandInValues& values_;
};

/// Returns the tables write a link as <a>title</a>, as the argument may be a title or have markup of its own.
std::string with_wiki_links(std::string_view text) {
  static constexpr ByteSet kNotInTitle("<>[]|{}\n\x7F");
  constexpr std::size_t kLongestTitle = 255;
  std::string linked;
  for (; contains(text, "<a>"); text = after(text, "</a>")) {
    linked += before(text, "<a>");
    text = after(text, "<a>");
    const std::string_view target = before(text, "</a>");
    // "word#section" shows only the word.
    const std::string_view label =
        target.starts_with('#') || contains(target, "&#") || contains(target, "[") || contains(target, "<")
            ? target
            : before(target, "#");
    const bool is_title = std::ranges::any_of(label, [](char c) { return is_alnum(c) || !is_ascii(c); }) &&
                          label.size() <= kLongestTitle && kNotInTitle.span(label, false) == label.size() &&
                          !contains(label, "''") && !label.starts_with(':');
    linked.append(is_title ? "[[:" : "").append(label).append(is_title ? "]]" : "");
  }
  return linked.append(text);
}

}  // namespace

bool looks_like_language_code(std::string_view text) {
  const std::size_t size = before(text, "-").size();
  return size >= 2 && size <= 4 && (size < 4 || text == "conv" || text == "mult") &&
         std::ranges::all_of(text, [](char c) { return (c >= 'a' && c <= 'z') || c == '-'; });
}

std::string marked_language(std::string_view code, const Edition& edition) {
  const std::string& name = name_of_language(code, edition);
  const std::string tag = normalise_language_tag(code);
  return "<span class=\"language-name\" id=\"" + tag + "\">" + (name.empty() ? tag : capitalised(name)) +
         "</span>";
}

std::string fill_pattern(std::string_view pattern, const StandInValues& values) {
  std::string text;
  Filler(values).fill(pattern, text);
  return contains(text, "<a>") ? with_wiki_links(text) : text;
}

}  // namespace wikicrawl
