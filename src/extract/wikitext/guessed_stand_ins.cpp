#include "extract/wikitext/guessed_stand_ins.h"

#include "extract/wikitext/language_names.h"
#include "text/languages.h"
#include "wikitext/page_state.h"

namespace wikicrawl {

namespace {

/// Returns "noun" for {{-noun-}}, and "da" for {{=da=}}. Empty for any other name.
std::string_view between_marks(std::string_view name) {
  const bool has_marks =
      name.size() > 2 && name.front() == name.back() && (name.front() == '-' || name.front() == '=');
  return has_marks ? name.substr(1, name.size() - 2) : "";
}

bool is_language(std::string_view name, const Edition& edition) {
  return looks_like_language_code(name) && edition.usual_heading(name).empty() &&
         is_language_code(edition.language_of_code(name));
}

std::string heading(std::size_t level, std::string_view text) {
  const std::string marks(level, '=');
  return "\n" + marks + std::string(text) + marks + "\n";
}

std::string in_heading(const TemplateCall& call, const Edition& edition) {
  const std::string_view inner = between_marks(call.name);
  const std::string_view name = inner.empty() ? call.name : inner;
  if (const std::string_view usual = edition.usual_heading(name); !usual.empty()) return std::string(usual);
  // Dictionaries have more languages than ICU.
  if (is_language(name, edition) || (!inner.empty() && looks_like_language_code(inner)))
    return marked_language(name, edition);
  if (!edition.is_general()) return std::string(call.written_name);
  // As in {{Language|Turkish}} and {{Part of speech|Noun|Turkish}}.
  const std::string_view first = call.argument("1");
  if (looks_like_language_code(first))
    return edition.part_of_speech(call.name) || call.positional.size() > 1 ? std::string(call.written_name)
                                                                           : marked_language(first, edition);
  return std::string(first.empty() ? call.written_name : first);
}

/// Returns the heading that a template stands for. Some editions write every heading so.
std::string as_heading(std::string_view name, bool names_language, const Edition& edition) {
  const auto level = static_cast<std::size_t>(edition.languages.levels.back());
  if (names_language) return heading(level, marked_language(name, edition));
  if (is_language(before(name, "-"), edition) && contains(name, "-"))
    name = after(name, "-");  // {{-is-nafnorð-}}
  const std::string_view usual = edition.usual_heading(name);
  const SectionRole role = edition.role_of(name);
  const bool is_under_entry =
      role != SectionRole::Unknown && role != SectionRole::Pronunciation && role != SectionRole::Etymology;
  return heading(level + (is_under_entry ? 2 : 1), usual.empty() ? name : usual);
}

/// Returns whether the call is a run-in heading, such as {{Bedeutungen}}.
bool is_field(const TemplateCall& call, const Edition& edition) {
  const bool is_plain_title =
      call.name != call.written_name && call.name.find_first_of("-/0123456789") == std::string::npos;
  return !edition.headings.run_in.empty() && (is_plain_title || !edition.usual_heading(call.name).empty());
}

std::string as_label(const TemplateCall& call, const Edition& edition) {
  std::string name(call.written_name);
  if (edition.label(name).empty()) name += '.';
  if (edition.label(name).empty()) return "";
  if (edition.labels.styles.brackets) return "(" + name + ")";
  return name + std::string(call.argument("1").substr(0, call.argument("1").size() == 1 ? 1 : 0));
}

}  // namespace

std::string guess_stand_in(const TemplateCall& call, const TemplatePlace& place, const Edition& edition) {
  if (place.in_heading()) return in_heading(call, edition);
  if (const std::string_view inner = between_marks(call.name); !inner.empty() && place.starts_line())
    return as_heading(
        inner, call.name.front() == '=' || (call.positional.empty() && is_language(inner, edition)), edition);
  if (!edition.headword.mark.empty() && place.follows_entry_heading(edition)) {  // As {{en-noun}} does.
    if (const std::string_view code = before(call.name, "-");
        looks_like_language_code(code) && code != call.name)
      return "<strong class=\"headword guessed\" lang=\"" + std::string(code) + "\">" +
             wikitext::escape_wikitext(place.page_title) + "</strong>";
  }
  if (edition.stand_ins.only_listed) return "";
  if (std::string label = as_label(call, edition); !label.empty()) return label;
  if (!call.positional.empty() || !call.named.empty()) return "";
  if (place.starts_line())
    return is_field(call, edition) ? "\n\n" + std::string(call.written_name) + ":\n\n" : "";
  return is_language(call.name, edition) ? marked_language(call.name, edition) : "";
}

}  // namespace wikicrawl
