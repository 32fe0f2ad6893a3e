#include "wikitext/expand/tags.h"

#include "wikitext/expand/portable_infobox.h"
#include "wikitext/expand/proofread_pages.h"
#include "wikitext/render/markup.h"
#include "wikitext/render/sanitizer.h"
#include "wikitext/variants/script_converter.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

std::string inline_html(Expander& expander, Frame& frame, std::string_view wikitext) {
  std::string expanded = expander.expand_text(wikitext, frame);
  expander.spend(expanded.size() / 4);
  return render_inline(std::move(expanded), expander.state);
}

std::string poem(Expander& expander, Frame& frame, std::string_view attributes, std::string_view content) {
  std::string lines;
  for (const std::string_view line : split(trim(content), '\n')) {
    const std::string_view indented = trim(line);
    lines.append(lines.empty() ? "" : "<br>\n").append(indented.substr(ByteSet(":").span(indented)));
  }
  return "<div class=\"poem\"" + sanitize_attributes(attributes, expander.state) + ">\n" +
         inline_html(expander, frame, lines) + "\n</div>";
}

/// Renders <gallery>, of which only the captions are text.
std::string gallery(Expander& expander, Frame& frame, std::string_view attributes, std::string_view content) {
  std::string html = "<ul class=\"gallery\">";
  if (const std::string_view caption = attribute_value(attributes, "caption"); !caption.empty())
    html.append("<li>").append(inline_html(expander, frame, caption)).append("</li>");
  for (const std::string_view line : tokens(content, "\n")) {
    const auto file = expander.state.site.parse_title(before(line, "|"), kFileNamespace);
    if (!file || !contains(line, "|")) continue;
    const std::string link =
        "[[File:x|thumb|" + replace_all(expander.expand_text(after(line, "|"), frame), "\n", " ") + " ]]";
    html.append("<li>").append(render_inline(link, expander.state)).append("</li>");
  }
  return html + "</ul>";
}

/// Renders preformatted text. Its line breaks must not reach the pass that makes lists and paragraphs.
std::string preformatted(std::string_view text, bool keeps_references) {
  return replace_all(escape_html(text, keeps_references), "\n", "&#10;");
}

std::string without_nowiki_pairs(std::string_view text) {
  std::string plain;
  for (; contains(after(text, "<nowiki>"), "</nowiki>"); text = after(after(text, "<nowiki>"), "</nowiki>"))
    plain.append(before(text, "<nowiki>")).append(before(after(text, "<nowiki>"), "</nowiki>"));
  return plain.append(text);
}

std::string code(std::string_view attributes, std::string_view content) {
  const bool is_inline = contains(attributes, "inline") || attribute_value(attributes, "enclose") == "none";
  const std::string_view language = attribute_value(attributes, "lang");
  const std::string language_class =
      "mw-highlight-lang-" + ascii_lower(language.substr(0, ByteSet("+#", true).span(language)));
  return is_inline ? "<code class=\"mw-highlight\">" + preformatted(content, false) + "</code>"
                   : "<div class=\"mw-highlight " + language_class + "\"><pre>" +
                         preformatted(content, false) + "</pre></div>";
}

std::string formula(const std::string& name, std::string_view attributes, std::string_view content) {
  const std::string tex = name == "math" ? std::string(content) : "\\ce{" + std::string(content) + "}";
  const std::string display = attribute_value(attributes, "display") == "block" ? " display=\"block\"" : "";
  return "<span class=\"mwe-math-element\"><math" + display + " alttext=\"" +
         replace_all(preformatted(tex, false), "\"", "&quot;") + "\"></math></span>";
}

/// Renders <langconvert>. A worker has only the converters of its wiki's language.
std::string convert_script(Expander& expander, Frame& frame, std::string_view attributes,
                           std::string_view content) {
  const std::string variant = ascii_lower(attribute_value(attributes, "to"));
  const bool is_known = has(script_variants(before(expander.state.site.language.code(), "-")), variant);
  if (is_known && content.find_first_of("{[<&") == std::string_view::npos)
    return ScriptConverter::to(variant)->convert(content);
  expander.state.note(RenderProblem::Kind::Unanswered, "<langconvert>");
  return expander.expand_text(content, frame);
}

std::string html_of(Expander& expander, Frame& frame, const std::string& name, std::string_view attributes,
                    std::string_view content) {
  if (name == "poem") return poem(expander, frame, attributes, content);
  if (name == "gallery") return gallery(expander, frame, attributes, content);
  if (name == "infobox") return render_portable_infobox(expander, frame, content);
  if (name == "source" || name == "syntaxhighlight") return code(attributes, content);
  if (name == "pre") {
    const std::string text = without_nowiki_pairs(content);
    return "<pre" + sanitize_attributes(attributes, expander.state) + ">" + preformatted(text, true) +
           "</pre>";
  }
  if (name == "ref" || name == "references") {
    // Footnotes are not part of the text, but their links and categories count.
    if (content.find_first_of("{[") != std::string_view::npos) inline_html(expander, frame, content);
    return name == "ref" ? "<sup class=\"reference\"></sup>" : "<div class=\"references\"></div>";
  }
  return name == "math" || name == "chem" || name == "ce" ? formula(name, attributes, content) : "";
}

}  // namespace

std::string expand_tag(Expander& expander, Frame& frame, const std::string& name, std::string_view attributes,
                       std::string_view content) {
  static const StringSet& transparent = vocabulary("tag-transparent");
  static const StringSet& unsupported = vocabulary("tag-unsupported");
  static const StringSet& omitted = vocabulary("tag-omitted");
  constexpr std::uint64_t kWorkOfAMarker = 8;
  expander.spend(kWorkOfAMarker + (content.size() / 8));
  StripMarkers& markers = expander.state.markers;
  if (name == "nowiki")
    return markers.add(name, {StripMarkers::Kind::Nowiki, escape_html(content, true), std::string(content)});
  if (name == "langconvert") return convert_script(expander, frame, attributes, content);
  if (transparent.contains(name)) return expander.expand_text(content, frame);
  if (name == "section") return "";
  if (name == "pages") return expand_pages_tag(expander, frame, attributes);
  if (unsupported.contains(name) || !is_usual_extension_tag(name))
    expander.state.note_failure(RenderProblem::Kind::Unanswered, "<" + name + ">");
  if (omitted.contains(name)) expander.state.note(RenderProblem::Kind::Unanswered, "<" + name + ">");
  std::string html = html_of(expander, frame, name, attributes, content);
  return markers.add(name, {StripMarkers::Kind::General, std::move(html)});
}

}  // namespace wikicrawl::wikitext
