#include <fmt/format.h>
#include <unicode/calendar.h>

#include <array>
#include <chrono>

#include "text/icu.h"
#include "wikitext/expand/dates.h"

namespace wikicrawl::wikitext {
namespace {

namespace chrono = std::chrono;

std::string roman(std::int64_t number) {
  constexpr std::array<std::pair<int, std::string_view>, 13> kNumerals{{{1000, "M"},
                                                                        {900, "CM"},
                                                                        {500, "D"},
                                                                        {400, "CD"},
                                                                        {100, "C"},
                                                                        {90, "XC"},
                                                                        {50, "L"},
                                                                        {40, "XL"},
                                                                        {10, "X"},
                                                                        {9, "IX"},
                                                                        {5, "V"},
                                                                        {4, "IV"},
                                                                        {1, "I"}}};
  if (number <= 0 || number > 10000) return std::to_string(number);
  std::string text;
  for (const auto& [value, numeral] : kNumerals) {
    for (; number >= value; number -= value) text += numeral;
  }
  return text;
}

struct Moment {
  explicit Moment(std::int64_t unix_time)
      : time(unix_time), days(chrono::floor<chrono::days>(chrono::sys_seconds(chrono::seconds(unix_time)))) {}

  /// Returns the code's value, if that is a number.
  [[nodiscard]] std::optional<std::string> number(char code) const;
  [[nodiscard]] std::optional<std::string> name(char code, const Language& language) const;

  /// Returns the number for a code such as "xmY", which is given without its x.
  [[nodiscard]] std::optional<std::string> number_in_calendar(char calendar, char code) const;

  std::int64_t time;
  chrono::sys_days days;
  chrono::year_month_day date{days};
  unsigned month = static_cast<unsigned>(date.month());
  chrono::weekday weekday{days};
  std::int64_t seconds = time - (days.time_since_epoch().count() * 86400);
};

std::optional<std::string> Moment::number(char code) const {
  const auto padded = [](auto value, int width) { return fmt::format("{:0{}}", value, width); };
  // A week belongs to the year of its Thursday.
  const chrono::sys_days thursday = days + chrono::days(4 - static_cast<int>(weekday.iso_encoding()));
  const chrono::year week_year = chrono::year_month_day(thursday).year();
  const std::int64_t hour = seconds / 3600;
  // clang-format off
  switch (code) {
    case 'Y': return padded(static_cast<int>(date.year()), 4);
    case 'y': return padded(static_cast<int>(date.year()) % 100, 2);
    case 'o': return padded(static_cast<int>(week_year), 1);
    case 'L': return date.year().is_leap() ? "1" : "0";
    case 'n': case 'm': return padded(month, code == 'm' ? 2 : 1);
    case 'j': case 'd': return padded(static_cast<unsigned>(date.day()), code == 'd' ? 2 : 1);
    case 'z': return padded((days - chrono::sys_days(date.year() / 1 / 1)).count(), 1);
    case 'W': return padded(((thursday - chrono::sys_days(week_year / 1 / 1)).count() / 7) + 1, 2);
    case 'N': return padded(weekday.iso_encoding(), 1);
    case 'w': return padded(weekday.c_encoding(), 1);
    case 't': return padded(static_cast<unsigned>((date.year() / date.month() / chrono::last).day()), 1);
    case 'G': case 'H': return padded(hour, code == 'H' ? 2 : 1);
    case 'g': case 'h': return padded(((hour + 11) % 12) + 1, code == 'h' ? 2 : 1);
    case 'i': return padded(seconds / 60 % 60, 2);
    case 's': return padded(seconds % 60, 2);
    case 'U': return padded(time, 1);
    case 'I': case 'Z': return "0";
    default: return std::nullopt;
  }
  // clang-format on
}

std::optional<std::string> Moment::number_in_calendar(char calendar, char code) const {
  const int year = static_cast<int>(date.year());
  // Until 1941, the Thai year began in April.
  if (calendar == 'k' && code == 'Y')
    return std::to_string(year + (year >= 1912 && year <= 1940 && month <= 3 ? 542 : 543));
  if (calendar == 'o' && code == 'Y') return std::to_string(year - 1911);
  if (!contains(calendar == 'j' ? "jY" : "jnY", {&code, 1}) || !contains("ijm", {&calendar, 1}))
    return std::nullopt;
  const char* locale = calendar == 'i'   ? "@calendar=persian"
                       : calendar == 'j' ? "@calendar=hebrew"
                                         : "@calendar=islamic-civil";
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::Calendar> other(
      icu::Calendar::createInstance(*icu::TimeZone::getGMT(), locale, status));
  check_icu(status, "open a calendar");
  other->setTime(static_cast<double>(time) * 1000, status);
  const int value = other->get(code == 'Y' ? UCAL_YEAR : code == 'n' ? UCAL_MONTH : UCAL_DATE, status);
  return U_SUCCESS(status) != 0 ? std::optional(std::to_string(value + (code == 'n' ? 1 : 0))) : std::nullopt;
}

std::optional<std::string> Moment::name(char code, const Language& language) const {
  const bool is_morning = seconds < 43200;
  // clang-format off
  switch (code) {
    case 'F': return std::string(language.item("months", month - 1));
    case 'M': return std::string(language.item("months-short", month - 1));
    case 'l': return std::string(language.item("days", weekday.c_encoding()));
    case 'D': return std::string(language.item("days-short", weekday.c_encoding()));
    case 'a': return is_morning ? "am" : "pm";
    case 'A': return is_morning ? "AM" : "PM";
    case 'e': case 'T': return "UTC";
    case 'O': return "+0000";
    case 'P': return "+00:00";
    case 'c': return format_date(R"(Y-m-d\TH:i:sP)", time, Language::of("en"));
    case 'r': return format_date("D, d M Y H:i:s O", time, Language::of("en"));
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace

std::string format_date(std::string_view format, std::int64_t time, const Language& language,
                        const std::function<void(std::string_view)>& on_unknown_code) {
  const Moment moment(time);
  std::string text;
  char number_style = 0;  // For the next number: 'n' for plain digits, 'r' for Roman ones.
  bool keeps_digits_plain = false;
  const auto add_number = [&](const std::string& number) {
    const char style = std::exchange(number_style, 0);
    const bool is_plain = style == 'n' || keeps_digits_plain || number.starts_with('-');
    text += style == 'r' ? roman(parse_integer(number).value_or(0))
            : is_plain   ? number
                         : language.format_number(number, false);
  };
  while (!format.empty()) {
    const char code = format[0];
    format.remove_prefix(1);
    if (code == '"' && contains(format, "\"")) {
      text += before(format, "\"");
      format = after(format, "\"");
    } else if (code == 'x' && format.size() >= 2 && ByteSet("ijkmot")(format[0])) {
      const auto number = moment.number_in_calendar(format[0], format[1]);
      if (number) add_number(*number);
      if (!number && on_unknown_code) on_unknown_code(std::string("x").append(format.substr(0, 2)));
      format.remove_prefix(2);
    } else if ((code == '\\' || code == 'x') && !format.empty()) {
      const char second = format[0];
      format.remove_prefix(1);
      if (code == '\\' || second == 'x') text += second;
      if (code == 'x' && second == 'g') text += language.item("months-genitive", moment.month - 1);
      if (code == 'x' && (second == 'n' || second == 'r')) number_style = second;
      if (code == 'x' && second == 'h' && on_unknown_code) on_unknown_code("xh");
      keeps_digits_plain ^= code == 'x' && second == 'N';
    } else if (const auto number = moment.number(code)) {
      add_number(*number);
    } else {
      text += moment.name(code, language).value_or(std::string(1, code));
    }
  }
  return text;
}

}  // namespace wikicrawl::wikitext
