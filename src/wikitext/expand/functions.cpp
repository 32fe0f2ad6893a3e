#include "wikitext/expand/functions.h"

#include <cstdlib>

#include "wikitext/expand/tags.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

std::string invoke(const FunctionCall& call) {
  const auto module = call.site().parse_title(std::string("Module:").append(*call.first));
  if (!module || call.rest.empty()) {
    call.expander.state.note_failure(RenderProblem::Kind::LuaError, "#invoke needs a module and a function");
    return std::string(kErrorMark);
  }
  if (call.expander.pages.read_module(*module, call.expander.state) == nullptr) {
    call.expander.state.note_failure(RenderProblem::Kind::MissingTemplate, call.site().full_text(*module));
    return std::string(kErrorMark);
  }
  const std::string function = call.argument(1);
  Frame frame = call.expander.make_frame(*module, call.rest.subspan(1), call.frame);
  return call.expander.scripts.invoke(call.expander, frame, function);
}

std::string tag(const FunctionCall& call) {
  const std::string name = ascii_lower(*call.first);
  const std::string content = call.rest.empty() ? "" : call.expander.expand(call.rest[0].all(), call.frame);
  std::string attributes;
  for (const Part& part : call.rest.subspan(std::min<std::size_t>(1, call.rest.size()))) {
    if (!part.is_named()) continue;
    std::string value = call.expander.expand_trimmed(part.value(), call.frame);
    if (value.size() >= 2 && ByteSet("\"'")(value.front()) && ByteSet("\"'")(value.back()))
      value = value.substr(1, value.size() - 2);
    attributes.append(" ")
        .append(call.expander.expand_trimmed(part.name(), call.frame))
        .append("=\"")
        .append(replace_all(escape_html(value), "\"", "&quot;"))
        .append("\"");
  }
  if (call.site().is_extension_tag(name))
    return expand_tag(call.expander, call.frame, name, attributes, content);
  return "<" + name + attributes + (call.rest.empty() ? "/>" : ">" + content + "</" + name + ">");
}

const FunctionTable& all_functions() {
  static const FunctionTable all = [] {
    FunctionTable table{{"invoke", invoke}, {"tag", tag}};
    for (const auto make : {condition_functions, text_functions, date_functions, language_functions,
                            page_functions, section_functions})
      table.merge(make());
    return table;
  }();
  return all;
}

}  // namespace

std::string FunctionCall::argument(std::size_t index) const {
  if (index == 0) return std::string(first.value_or(""));
  return index <= rest.size() ? expander.expand_trimmed(rest[index - 1].all(), frame) : "";
}

std::int64_t FunctionCall::integer(std::size_t index) const {
  constexpr long long kLargest = 1LL << 40U;
  return std::clamp(std::strtoll(argument(index).c_str(), nullptr, 10), -kLargest, kLargest);
}

std::optional<std::string> call_function(std::string_view spelling, const FunctionCall& call) {
  const std::string_view id = call.site().magic_word(spelling);
  if (const auto function = call.first ? all_functions().find(id) : all_functions().end();
      function != all_functions().end()) {
    std::string result = function->second(call);
    call.expander.spend(1 + (result.size() / 16));
    return result;
  }
  if (auto value = id.empty() ? std::nullopt : variable(id, call)) return value;
  static const StringSet& silent = vocabulary("function-silent");
  static const StringSet& of_wikidata = vocabulary("function-wikidata");
  static const StringSet& unsupported = vocabulary("function-unsupported");
  // The wiki may have another spelling for it.
  const std::string lower = !call.first ? "" : id.empty() ? ascii_lower(spelling) : "#" + ascii_lower(id);
  if (of_wikidata.contains(lower)) {
    call.expander.state.note_shared_data(lower);
  } else if (unsupported.contains(lower)) {
    call.expander.state.note_failure(RenderProblem::Kind::Unanswered, lower);
  } else if (vocabulary("function-omitted").contains(lower)) {
    call.expander.state.note(RenderProblem::Kind::Unanswered, lower);
  } else if (!silent.contains(lower)) {
    return std::nullopt;
  }
  return "";
}

}  // namespace wikicrawl::wikitext
