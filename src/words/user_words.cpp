#include "words/user_words.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "corpus/dictionary.h"
#include "corpus/page_selection.h"
#include "text/list_file.h"

namespace wikicrawl {
namespace {

bool is_html(std::string_view text) {
  const std::string start = ascii_lower(text.substr(0, 1000));
  return start.starts_with('<') && (contains(start, "<!doctype") || contains(start, "<html") ||
                                    contains(start, "<?xml") || contains(start, "</"));
}

/// Returns whether a list is JSON. A list may also start with a word such as "[sic]".
bool is_json(std::string_view text) {
  if (!text.starts_with('[') && !text.starts_with('{')) return false;
  return ByteSet("\"{[]}").span(trim(text.substr(1))) > 0;
}

Strings words_of_json(std::string_view text, const std::string& path) {
  const auto json = nlohmann::json::parse(text, nullptr, false);
  if (!json.is_array() ||
      !std::ranges::all_of(json, [](const nlohmann::json& item) { return item.is_string(); }))
    fail_usage(fmt::format("{} is JSON, but not one array of strings", path),
               "Save it with one word a line.");
  return parse_list(join(json.get<Strings>(), "\n"), "");
}

/// Removes the count from "the 100" or "100 the". Nothing for another shape.
std::optional<std::string_view> counted_word(std::string_view item) {
  const std::size_t last = item.rfind(' ');
  if (last == std::string_view::npos) return std::nullopt;
  if (parse_number(item.substr(last + 1))) return item.substr(0, last);
  return parse_integer(before(item, " ")) ? std::optional(after(item, " ")) : std::nullopt;
}

/// Finds the words in a list's lines. The whole file decides its shape, as a phrase may have a comma or a
/// number of its own.
Strings words_of_lines(Strings lines) {
  // Snowball's stop word lists have comments after a bar, which no title can hold.
  for (std::string& line : lines) line = std::string(trim(before(line, "|")));
  std::erase(lines, "");
  const auto with_commas = std::ranges::count_if(
      lines, [](const std::string& line) { return line.find_first_of(",;") != std::string::npos; });
  const bool has_commas = 2 * static_cast<std::size_t>(with_commas) > lines.size();
  const bool has_counts =
      std::ranges::all_of(lines, [](const std::string& line) { return counted_word(line).has_value(); });
  if (!has_commas && !has_counts) return lines;
  Strings words;
  for (const std::string& line : lines) {
    for (const std::string_view word : has_counts ? std::vector{*counted_word(line)} : tokens(line, ",;\""))
      words.emplace_back(word);
  }
  return words;
}

Strings read_word_file(const std::string& path) {
  const std::string text = list_text(read_file(path), path);
  if (is_html(trim(text)))
    fail_usage(fmt::format("{} is a web page, not a list of words", path),
               "If it was downloaded, check the address.");
  return is_json(trim(text)) ? words_of_json(text, path) : words_of_lines(parse_list(text, path));
}

}  // namespace

Strings read_word_files(const Strings& paths, Strings& warnings) {
  Strings all;
  for (const std::string& path : paths) {
    Strings words = read_word_file(path);
    if (words.empty()) warnings.push_back(path + " is empty: it has no words.");
    std::ranges::move(words, std::back_inserter(all));
  }
  return all;
}

Strings forms_of(const Snapshot& snapshot, const LanguageChoice& language,
                 const std::function<bool(std::string_view word)>& is_chosen) {
  Strings forms;
  const Dictionary dictionary(snapshot);
  snapshot.scan_sites([&](const PageHead& head) {
    if (head.entry_count == 0 || !is_in_language(head, language)) return;
    std::vector<Entry> entries = snapshot.brief_entries(head);
    dictionary.add_supplements(head, entries);
    for (const Entry& entry : entries) {
      if (!language.matches(entry)) continue;
      if (is_chosen(entry.word)) forms.insert(forms.end(), entry.forms.begin(), entry.forms.end());
      for (const Sense& sense : entry.senses) {
        if (sense.inflected && std::ranges::any_of(sense.form_of, is_chosen)) forms.push_back(entry.word);
      }
    }
  });
  return forms;
}

}  // namespace wikicrawl
