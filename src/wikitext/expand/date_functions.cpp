#include <algorithm>

#include "wikitext/expand/dates.h"
#include "wikitext/expand/functions.h"

namespace wikicrawl::wikitext {
namespace {

const Language& language_named(const FunctionCall& call, std::size_t index) {
  const std::string code = call.argument(index);
  return code.empty() ? call.site().language : Language::of(code);
}

std::string format_time(const FunctionCall& call) {
  call.expander.spend(10 + call.first->size());
  return render_date(call.expander, *call.first, call.argument(1), language_named(call, 2))
      .value_or(std::string(kErrorMark));
}

/// Implements #timef, which takes a date, the kind of the language's usual format, and the language.
std::string format_time_as_usual(const FunctionCall& call) {
  call.expander.spend(20);
  const std::string kind = call.argument(1);
  const Language& language = language_named(call, 2);
  const std::string_view format = language.fact("format-" + (kind.empty() ? "both" : kind));
  const auto text = format.empty() ? std::nullopt : render_date(call.expander, format, *call.first, language);
  return text.value_or(std::string(kErrorMark));
}

std::string format_iso_date(const FunctionCall& call) {
  const std::string style = call.argument(1);
  const auto time =
      style == "dmy" || style == "mdy" || style == "ymd" ? parse_date(*call.first, 0) : std::nullopt;
  constexpr std::int64_t kInAnotherYear = 400 * 86400;
  if (!time) return call.argument(0);
  if (time != parse_date(*call.first, kInAnotherYear))
    return format_date(style == "dmy" ? "j F" : "F j", *time, call.site().language);
  return format_date(style == "dmy"   ? "j F Y"
                     : style == "mdy" ? "F j, Y"
                                      : "Y F j",
                     *time, call.site().language);
}

}  // namespace

FunctionTable date_functions() {
  return {{"time", format_time},
          {"timel", format_time},
          {"timef", format_time_as_usual},
          {"timefl", format_time_as_usual},
          {"formatdate", format_iso_date}};
}

std::optional<std::string> render_date(Expander& expander, std::string_view format, std::string_view date,
                                       const Language& language) {
  const auto time = parse_date(date, expander.now());
  if (!time) {
    std::string shape(date);  // So that dates of one form are one finding.
    std::ranges::replace_if(shape, is_digit, '0');
    expander.state.note(RenderProblem::Kind::Unanswered, "a date like " + shape);
    return std::nullopt;
  }
  return format_date(format, *time, language, [&](std::string_view code) {
    expander.state.note(RenderProblem::Kind::Unanswered, std::string("the date format ").append(code));
  });
}

}  // namespace wikicrawl::wikitext
