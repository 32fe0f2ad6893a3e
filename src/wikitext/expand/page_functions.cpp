#include "wikitext/expand/dates.h"
#include "wikitext/expand/functions.h"

namespace wikicrawl::wikitext {
namespace {

/// Returns the value of a variable that ends in "pagename" or "space". Nothing for any other id.
std::optional<std::string> part_of_title(std::string_view id, const Title& title, const SiteConfig& site) {
  const int space = title.namespace_id;
  const int subject = space < 0 ? space : space - (space % 2);
  const std::string_view text = title.text;
  const std::size_t last_slash = site.has_subpages(space) ? text.rfind('/') : std::string_view::npos;
  if (id == "pagename") return title.text;
  if (id == "fullpagename") return site.full_text(title);
  if (id == "subpagename") return std::string(text.substr(last_slash + 1));
  if (id == "basepagename") return std::string(text.substr(0, last_slash));
  if (id == "rootpagename") return std::string(site.has_subpages(space) ? before(text, "/") : text);
  if (id == "subjectpagename") return site.full_text({subject, title.text});
  if (id == "talkpagename") return space < 0 ? "" : site.full_text({subject + 1, title.text});
  if (id == "namespace") return std::string(site.namespace_name(space));
  if (id == "subjectspace") return std::string(site.namespace_name(subject));
  if (id == "talkspace") return space < 0 ? "" : std::string(site.namespace_name(subject + 1));
  return id == "namespacenumber" ? std::optional(std::to_string(space)) : std::nullopt;
}

std::optional<std::string> title_variable(std::string_view id, const FunctionCall& call) {
  const std::optional<Title> title =
      call.first ? call.site().parse_title(*call.first) : call.expander.state.title;
  const bool is_encoded = id.ends_with("ee");
  const auto part =
      part_of_title(id.substr(0, id.size() - (is_encoded ? 1 : 0)), title.value_or(Title{}), call.site());
  if (!part || !title) return part ? std::optional<std::string>("") : std::nullopt;
  return escape_wikitext(is_encoded ? encode_title(*part) : *part);
}

std::optional<std::string> time_variable(std::string_view id, const FunctionCall& call) {
  static const StringMap<std::string_view> formats{
      {"year", "Y"},        {"month", "m"}, {"month1", "n"}, {"monthname", "F"},       {"monthnamegen", "xg"},
      {"monthabbrev", "M"}, {"day", "j"},   {"day2", "d"},   {"dayname", "l"},         {"dow", "w"},
      {"time", "H:i"},      {"hour", "H"},  {"week", "W"},   {"timestamp", "xNYmdHis"}};
  for (const std::string_view prefix : {"current", "local", "revision"}) {
    const auto format = id.starts_with(prefix) ? formats.find(id.substr(prefix.size())) : formats.end();
    if (format == formats.end()) continue;
    const std::string text = format_date(
        format->second, prefix == "revision" ? call.expander.facts.revision_time : call.expander.now(),
        call.site().language);
    return text.substr(format->first == "week" && text.starts_with('0') ? 1 : 0);
  }
  return std::nullopt;
}

std::optional<std::string> site_variable(std::string_view id, const FunctionCall& call) {
  const SiteConfig& site = call.site();
  if (id == "!" || id == "=") return id == "!" ? "|" : "=";
  if (id == "sitename") return site.wiki.site_name;
  if (id == "server") return site.wiki.origin();
  if (id == "servername") return site.wiki.layout.base.host;
  if (id == "articlepath") return site.wiki.layout.base.target() + "$1";
  if (id == "scriptpath") return "/w";
  if (id == "stylepath") return "/w/skins";
  if (id == "contentlanguage" || id == "pagelanguage" || id == "userlanguage") return site.language.code();
  if (id == "directionmark") return site.language.fact("rtl").empty() ? "\u200E" : "\u200F";
  if (id == "bcp47") return bcp47_code(site.language.code());
  if (id == "dir") return site.language.fact("rtl").empty() ? "ltr" : "rtl";
  if (id == "contentmodel") return std::string(content_model_of(call.expander.state.title));
  if (id == "language") return std::string(site.language.fact("name"));
  if (id == "revisionid") return std::to_string(call.expander.facts.revision);
  return std::nullopt;
}

std::string url_of(const FunctionCall& call, bool with_server) {
  const auto title = call.site().parse_title(*call.first);
  if (!title) return "";
  const std::string url = (with_server && title->interwiki.empty() ? call.site().wiki.origin() : "") +
                          call.site().local_url(*title, call.argument(1));
  return with_server && !title->fragment.empty() ? url + "#" + encode_title(title->fragment) : url;
}

std::string namespace_name(const FunctionCall& call) {
  const auto number = parse_integer(*call.first);
  const auto id = number ? std::optional(static_cast<int>(*number))
                         : call.site().namespace_named(replace_all(*call.first, "_", " "));
  return id ? std::string(call.site().namespace_name(*id)) : "";
}

std::string page_size(const FunctionCall& call) {
  const auto title = call.site().parse_title(*call.first);
  const PageCache::Page* page = title ? call.expander.pages.read(*title, call.expander.state) : nullptr;
  return call.site().language.format_number(std::to_string(page != nullptr ? page->source.text.size() : 0),
                                            call.argument(1) != "R");
}

std::string absolute_path(const FunctionCall& call) {
  const std::string base = call.argument(1);
  return resolve_relative_path(*call.first,
                               base.empty() ? call.site().full_text(call.expander.state.title) : base)
      .value_or(std::string(kErrorMark));
}

/// Implements #contentmodel. The first argument only chooses between the model's local name and its canonical
/// one.
std::string content_model(const FunctionCall& call) {
  const auto title =
      call.rest.empty() ? call.expander.state.title : call.site().parse_title(call.argument(1));
  return title ? std::string(content_model_of(*title)) : "";
}

std::string interwiki_link(const FunctionCall& call) {
  const std::string target = call.argument(0) + ":" + call.argument(1);
  return "[[:" + target + "|" + (call.size() > 2 ? call.argument(2) : target) + "]]";
}

std::string file_path(const FunctionCall& call) {
  call.expander.state.note_shared_data("a file's properties");
  return "";
}

std::string protection(const FunctionCall& call) {
  call.expander.state.note(RenderProblem::Kind::Unanswered, "a page's protection");
  return "";
}

std::string nothing(const FunctionCall& /*call*/) { return ""; }

}  // namespace

FunctionTable page_functions() {
  using Call = const FunctionCall&;
  const Function local_url = [](Call call) { return url_of(call, false); };
  const Function full_url = [](Call call) { return url_of(call, true); };
  const Function special = [](Call call) {
    return call.site().full_text({kSpecialNamespace, call.argument(0)});
  };
  return {
      {"ns", namespace_name},
      {"nse", [](Call call) { return encode_title(namespace_name(call)); }},
      {"localurl", local_url},
      {"localurle", local_url},
      {"fullurl", full_url},
      {"fullurle", full_url},
      {"canonicalurl", full_url},
      {"canonicalurle", full_url},
      {"special", special},
      {"speciale", special},
      {"pagesize", page_size},
      {"rel2abs", absolute_path},
      {"defaultsort", nothing},
      {"displaytitle", nothing},
      {"filepath", file_path},
      {"protectionlevel", protection},
      {"protectionexpiry", protection},
      {"contentmodel", content_model},
      {"interwikilink", interwiki_link},
      {"interlanguagelink", nothing},
  };
}

std::optional<std::string> variable(std::string_view id, const FunctionCall& call) {
  if (auto value = title_variable(id, call)) return value;
  if (auto value = call.first && !id.starts_with("revision") ? std::nullopt : time_variable(id, call))
    return value;
  if (auto value = call.first ? std::nullopt : site_variable(id, call)) return value;
  const bool is_count =
      id.starts_with("number") || id.starts_with("pagesin") || id == "pageid" || id == "revisionsize";
  if (!is_count && !id.starts_with("revision") && id != "currentversion" && id != "cascadingsources")
    return std::nullopt;
  call.expander.state.note(RenderProblem::Kind::Unanswered, "{{" + Language::upper_case(id) + "}}");
  return is_count ? "0" : "";
}

std::string_view content_model_of(const Title& title) {
  const std::string_view text = title.text;
  const int id = title.namespace_id;
  const bool has_code = id == kMessageNamespace || (id == 2 && contains(text, "/"));
  if (text.ends_with(".json") && id > 0) return "json";
  if (text.ends_with(".js") && has_code) return "javascript";
  if (text.ends_with(".css") && (has_code || id == kTemplateNamespace || id == kModuleNamespace))
    return has_code ? "css" : "sanitized-css";
  return id == kModuleNamespace && !text.ends_with("/doc") && !text.ends_with("/documentation") ? "Scribunto"
                                                                                                : "wikitext";
}

std::optional<std::string> resolve_relative_path(std::string_view path, std::string_view base) {
  const std::string_view first = before(path, "/");
  Strings segments;
  for (const std::string_view part : {first.empty() || first == "." || first == ".." ? base : "", path}) {
    for (const std::string_view segment : tokens(part, "/")) {
      if (segment == ".." && segments.empty()) return std::nullopt;
      if (segment == "..") segments.pop_back();
      if (segment != ".." && segment != ".") segments.emplace_back(segment);
    }
  }
  return join(segments, "/");
}

}  // namespace wikicrawl::wikitext
