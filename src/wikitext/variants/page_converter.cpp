#include "wikitext/variants/page_converter.h"

#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

/// Reads the rules of a conversion table's page. Each rule is written like "* from => to // comment;",
/// between -{ and }-.
void add_table_rules(std::string_view page, Replacements& table) {
  for (std::string_view rest = after(page, "-{"); !rest.empty(); rest = after(rest, "-{")) {
    for (const std::string_view rule : split(before(rest, "}-"), ';')) {
      std::string_view from = trim(before(rule, "=>"));
      from = trim(from.substr(ByteSet("*#").span(from)));
      if (contains(rule, "=>")) table.add(from, trim(before(after(rule, "=>"), "//")));
    }
  }
}

/// Returns where the markup that starts the text closes, or npos.
std::size_t end_of_markup(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    const std::string_view pair = text.substr(i, 2);
    if (pair == "}-" && --depth == 0) return i;
    depth += pair == "-{" ? 1 : 0;
    i += pair == "-{" || pair == "}-" ? 1 : 0;
  }
  return std::string_view::npos;
}

/// Returns the length of the character reference, the address or the strip marker that the text starts with,
/// or 0.
std::size_t size_of_fixed_text(std::string_view text) {
  static constexpr ByteSet kInReference("#", true);
  static constexpr ByteSet kNotInAddress("<>[]\" \t\n\x7F");
  if (text[0] == '&')
    return text.substr(1 + kInReference.span(text.substr(1))).starts_with(';')
               ? 2 + kInReference.span(text.substr(1))
               : 0;
  if (text.starts_with("http://") || text.starts_with("https://")) return kNotInAddress.span(text, false);
  return text[0] == '\x7F' ? StripMarkers::size_at_start(text) : 0;
}

}  // namespace

Replacements read_conversion_table(std::string_view variant, PageCache& pages, PageState& state) {
  constexpr std::size_t kMostPages = 100;
  Replacements table;
  // A region's table adds to that of its script.
  Strings codes{std::string(variant)};
  for (const std::string& other : variant_with_fallbacks(variant)) {
    if (other != variant && has(script_variants(before(variant, "-")), other))
      codes.insert(codes.begin(), other);
  }
  for (const std::string& code : codes) {
    Strings names{"Conversiontable/" + code};
    for (std::size_t i = 0; i < std::min(names.size(), kMostPages); ++i) {
      const PageCache::Page* page = pages.read({kMessageNamespace, names[i]}, state);
      const std::string_view text = page != nullptr ? page->source.text : std::string_view();
      add_table_rules(text, table);
      for (std::string_view rest = after(text, "[["); !rest.empty(); rest = after(rest, "[[")) {
        const auto link = state.site.parse_title(before(before(rest.substr(0, 500), "]]"), "|"));
        if (link && link->namespace_id == kMessageNamespace && link->text.starts_with(names[0] + "/"))
          add_once(names, link->text);
      }
    }
  }
  return table;
}

VariantConverter::VariantConverter(const Language& language, std::string_view variant,
                                   const Replacements& table)
    : script_(variant.empty() ? nullptr : ScriptConverter::to(variant)), table_(table) {
  for (const TableRow& row : vocabulary_rows("variants")) {
    if (row[0] == before(language.code(), "-")) variants_.assign(row.begin(), row.end());
  }
  wanted_ = variant.empty() ? variants_ : variant_with_fallbacks(variant);
}

std::string VariantConverter::convert_page(std::string html, bool converts_text) {
  if (variants_.empty() || (script_ == nullptr && !contains(html, "-{"))) return html;
  converts_text_ = converts_text && script_ != nullptr && !script_->is_written_in_it(html);
  std::string converted;
  std::string_view rest = html;
  while (contains(rest, "-{")) {
    const std::size_t start = rest.find("-{");
    const std::size_t end = end_of_markup(rest.substr(start));
    if (end == std::string_view::npos) break;
    converted += convert_html(rest.substr(0, start));
    converted += apply_rule(rest.substr(start + 2, end - 2));
    rest.remove_prefix(start + end + 2);
  }
  return converted + convert_html(rest);
}

std::string VariantConverter::apply_rule(std::string_view markup) {
  constexpr int kMostInnerRules = 100;
  std::string flat(markup);
  for (int count = 0; count < kMostInnerRules && contains(flat, "-{"); ++count) {
    const std::size_t start = flat.rfind("-{");
    const std::size_t end = flat.find("}-", start + 2);
    if (end == std::string::npos) break;
    flat.replace(start, end + 2 - start, apply_rule(flat.substr(start + 2, end - start - 2)));
  }

  const ConversionRule rule(flat, variants_);
  if (rule.has_flag("H") || rule.has_flag("A") || rule.has_flag("-")) change_rules(rule, !rule.has_flag("-"));
  if (rule.has_flag("T") && (rule.choices.empty() || rule.choice_for(wanted_) != nullptr))
    title_ = rule.text_for(wanted_);
  if (!rule.is_shown()) return "";
  // As in -{zh-hans;zh-hant|text}-, which converts the script but not a region's words.
  const auto flagged =
      std::ranges::find_if(wanted_, [&](const std::string& variant) { return rule.has_flag(variant); });
  const ScriptConverter* script =
      script_ != nullptr && flagged != wanted_.end() && has(script_variants(variants_[0]), *flagged)
          ? ScriptConverter::to(*flagged)
      : flagged == wanted_.begin() ? script_
                                   : nullptr;
  return script != nullptr ? script->convert(rule.text_for(wanted_)) : std::string(rule.text_for(wanted_));
}

void VariantConverter::change_rules(const ConversionRule& rule, bool adds) {
  if (script_ == nullptr) return;
  // Chinese without a region takes only the rules that name it with =>.
  const bool takes_two_way_rules = wanted_[0] != "zh-hans" && wanted_[0] != "zh-hant";
  const ConversionRule::Choice* own = takes_two_way_rules ? rule.choice_for(wanted_) : nullptr;
  for (const ConversionRule::Choice& choice : rule.choices) {
    const bool is_one_way = !choice.from.empty();
    if (is_one_way ? choice.variant != wanted_[0] : own == nullptr || !own->from.empty()) continue;
    const std::string_view from = is_one_way ? choice.from : choice.text;
    adds ? rules_.add(from, is_one_way ? choice.text : own->text) : rules_.remove(from);
  }
}

std::string VariantConverter::convert_html(std::string_view html) {
  if (!converts_text_) return std::string(html);
  std::string converted;
  std::size_t start = 0;  // Of the text that is not converted yet.
  for (std::size_t at = 0; at < html.size();) {
    const std::string_view rest = html.substr(at);
    if (awaited_end_.empty() && rest[0] == '<')
      awaited_end_ = rest.starts_with("<code") ? "</code>" : rest.starts_with("<pre") ? "</pre>" : ">";
    std::size_t size = awaited_end_.empty() ? size_of_fixed_text(rest) : before(rest, awaited_end_).size();
    if (!awaited_end_.empty() && size < rest.size()) size += std::exchange(awaited_end_, {}).size();
    if (size > 0) converted.append(convert_text(html.substr(start, at - start))).append(rest.substr(0, size));
    at += std::max<std::size_t>(size, 1);
    if (size > 0) start = at;
  }
  return converted + convert_text(html.substr(start));
}

std::string VariantConverter::convert_text(std::string_view text) const {
  return rules_.apply(text, [&](std::string_view rest) {
    return table_.apply(rest, [&](std::string_view last) { return script_->convert(last); });
  });
}

std::string VariantConverter::convert_name(std::string_view name) const {
  return script_ == nullptr || script_->is_written_in_it(name) ? std::string(name) : convert_text(name);
}

}  // namespace wikicrawl::wikitext
