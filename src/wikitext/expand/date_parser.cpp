#include <array>
#include <chrono>

#include "wikitext/expand/dates.h"

namespace wikicrawl::wikitext {
namespace {

namespace chrono = std::chrono;

constexpr std::int64_t kDay = 86400;
constexpr ByteSet kDigits("0123456789");
constexpr ByteSet kLetters("abcdefghijklmnopqrstuvwxyz");

bool is_in_range(std::int64_t time) {
  constexpr std::int64_t kYear0 = -62'167'219'200;
  constexpr std::int64_t kYear10000 = 253'402'300'800;
  return time >= kYear0 && time < kYear10000;
}

/// Returns a word's place in a list of names, from 1; 0 if it is neither such a name nor its first three
/// letters.
int place_in(std::string_view list, std::string_view word) {
  const auto names = split(Language::of("en").fact(list), '|');
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (equals_ignoring_case(word, names[i]) || equals_ignoring_case(word, names[i].substr(0, 3)) ||
        (word == "sept" && i == 8))
      return static_cast<int>(i) + 1;
  }
  return 0;
}

std::int64_t full_year(std::int64_t two_digits) { return two_digits + (two_digits < 70 ? 2000 : 1900); }

class DateParser {
 public:
  DateParser(std::string_view text, std::int64_t now) : rest_(text), now_(now) {}

  std::optional<std::int64_t> parse() && {
    while (skip(" \t\n,"), !rest_.empty()) {
      const bool is_read = is_alpha(rest_[0])
                               ? read_word()
                               : read_offset() || read_time() || read_numeric_date() || read_lone_number();
      if (!is_read) return std::nullopt;
    }
    const chrono::year_month_day today(
        chrono::floor<chrono::days>(chrono::sys_seconds(chrono::seconds(now_))));
    const bool has_date = year_ || month_ || day_ || weekday_;
    const std::int64_t month = month_.value_or(static_cast<unsigned>(today.month()));
    const std::int64_t day = day_.value_or(year_ && month_ ? 1 : static_cast<unsigned>(today.day()));
    const std::int64_t months =
        (year_.value_or(static_cast<int>(today.year())) * 12) + month - 1 + added_months_;
    if (month > 12 || day > 31 || months < 0 || months >= 120'000) return std::nullopt;
    const auto its_month = chrono::year(static_cast<int>(months / 12)) / static_cast<int>((months % 12) + 1);
    chrono::sys_days date = chrono::sys_days(its_month / 1) + chrono::days(day - 1);
    if (edge_of_month_ != 0)
      date =
          edge_of_month_ < 0 ? chrono::sys_days(its_month / 1) : chrono::sys_days(its_month / chrono::last);
    if (weekday_) {
      date += chrono::days(weekday_step_ < 0 ? -7 : weekday_step_);
      date += chrono::weekday(static_cast<unsigned>(*weekday_)) - chrono::weekday(date);
    }
    const std::int64_t time = (date.time_since_epoch().count() * kDay) +
                              time_.value_or(has_date ? 0 : now_ % kDay) + added_seconds_;
    return is_in_range(time) ? std::optional(time) : std::nullopt;
  }

 private:
  void skip(std::string_view characters) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(characters), rest_.size()));
  }

  std::string_view take(const ByteSet& kind) {
    const std::string_view taken = rest_.substr(0, kind.span(rest_));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool take(char c) {
    const bool is_next = rest_.starts_with(c);
    if (is_next) rest_.remove_prefix(1);
    return is_next;
  }

  std::int64_t take_number() { return parse_integer(take(kDigits).substr(0, 9)).value_or(0); }

  bool add(std::int64_t count, std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, std::int64_t>, 8> kSeconds{{{"sec", 1},
                                                                                 {"second", 1},
                                                                                 {"min", 60},
                                                                                 {"minute", 60},
                                                                                 {"hour", 3600},
                                                                                 {"day", kDay},
                                                                                 {"week", 7 * kDay},
                                                                                 {"fortnight", 14 * kDay}}};
    if (unit.ends_with('s')) unit.remove_suffix(1);
    if (unit == "month" || unit == "year") added_months_ += count * (unit == "year" ? 12 : 1);
    for (const auto& [name, seconds] : kSeconds) {
      if (unit != name) continue;
      added_seconds_ += count * seconds;
      return true;
    }
    return unit == "month" || unit == "year";
  }

  bool read_word() {
    const std::string_view word = take(kLetters);
    const bool is_joined = rest_.starts_with('-');
    skip(". ");
    if ((word == "first" || word == "last") && rest_.starts_with("day of")) {
      rest_ = after(rest_, "day of");
      edge_of_month_ = word == "first" ? -1 : 1;
      return true;
    }
    if (const int place = place_in("days", word)) return !std::exchange(weekday_, place - 1);
    if (const int month = place_in("months", word)) {
      if (rest_.size() > 1 && rest_[0] == '-' && is_digit(rest_[1]) && (!day_ || !year_) && is_joined)
        take('-');
      return !std::exchange(month_, month);
    }
    if (word == "next" || word == "last" || word == "this") {
      const int step = word == "next" ? 1 : word == "last" ? -1 : 0;
      if (place_in("days", rest_.substr(0, kLetters.span(rest_))) == 0) return add(step, take(kLetters));
      weekday_step_ = step;
      return true;
    }
    if (word == "ago") std::tie(added_months_, added_seconds_) = std::pair(-added_months_, -added_seconds_);
    if (word == "today" || word == "midnight" || word == "tomorrow" || word == "yesterday" ||
        word == "noon") {
      time_ = word == "noon" ? kDay / 2 : time_.value_or(0);
      return add(word == "tomorrow" ? 1 : word == "yesterday" ? -1 : 0, "day");
    }
    return word == "ago" || word == "now" || word == "utc" || word == "gmt" || word == "z" || word == "t";
  }

  /// Reads "+3 days", or a time zone.
  bool read_offset() {
    const std::string_view start = rest_;
    const std::int64_t sign = take('-') ? -1 : 1;
    const bool is_signed = sign < 0 || take('+');
    skip(" ");
    const std::size_t digits = kDigits.span(rest_);
    const std::int64_t count = take_number();
    const std::string_view after_number = rest_;
    skip(" ");
    if (digits > 0 && add(sign * count, take(kLetters))) return true;
    rest_ = after_number;
    if (digits > 0 && is_signed && time_) {
      const std::int64_t minutes =
          digits > 2 ? (count / 100 * 60) + (count % 100) : (count * 60) + (take(':') ? take_number() : 0);
      return add(-sign * minutes, "minute");
    }
    rest_ = start;
    return false;
  }

  bool read_time() {
    if (!rest_.substr(kDigits.span(rest_)).starts_with(':') || !is_digit(rest_[0])) return false;
    std::int64_t hour = take_number();
    const std::int64_t minute = take(':') ? take_number() : 0;
    const std::int64_t second = take(':') ? take_number() : 0;
    if (take('.')) take(kDigits);
    skip(" ");
    if (rest_.starts_with("am") || rest_.starts_with("pm"))
      hour = (hour % 12) + (take(kLetters) == "pm" ? 12 : 0);
    time_ = (hour * 3600) + (minute * 60) + second;
    return hour <= 24 && minute < 60 && second <= 60;
  }

  /// Reads a date like 2015-03-12, 2015-03, 12.03.2015 or 03/12/2015.
  bool read_numeric_date() {
    const std::size_t digits = kDigits.span(rest_);
    if (digits == 0 || month_ || rest_.size() < digits + 2 || !contains("-/.", rest_.substr(digits, 1)) ||
        !is_digit(rest_[digits + 1]))
      return false;
    const char separator = rest_[digits];
    const std::int64_t first = take_number();
    take(separator);
    const std::int64_t second = take_number();
    const bool has_third = take(separator);
    const bool is_third_short = kDigits.span(rest_) <= 2;
    const std::optional<std::int64_t> third = has_third ? std::optional(take_number()) : std::nullopt;
    if (digits > 2 || (separator == '-' && third && is_third_short)) {
      std::tie(year_, month_, day_) = std::tuple(digits > 2 ? first : full_year(first), second, third);
    } else {
      std::tie(month_, day_, year_) =
          separator == '/' ? std::tuple(first, second, third) : std::tuple(second, first, third);
      if (third && is_third_short) year_ = full_year(*third);
    }
    return digits > 2 || third || separator == '/';
  }

  bool read_lone_number() {
    const std::string_view digits = take(kDigits);
    const auto part = [&](std::size_t at, std::size_t size) {
      return parse_integer(digits.substr(at, size)).value_or(0);
    };
    if (digits.size() == 8 || digits.size() == 14) {
      std::tie(year_, month_, day_) = std::tuple(part(0, 4), part(4, 2), part(6, 2));
      if (digits.size() == 14) time_ = (part(8, 2) * 3600) + (part(10, 2) * 60) + part(12, 2);
      return true;
    }
    if (digits.empty() || digits.size() > 4) return false;
    if (digits.size() > 2 || day_) {
      if (rest_.size() > 1 && rest_[0] == '-' && is_alpha(rest_[1])) take('-');
      return !std::exchange(year_, digits.size() > 2 ? part(0, 4) : full_year(part(0, 2)));
    }
    for (const char* ending : {"st", "nd", "rd", "th", ".", "-"}) {
      if (rest_.starts_with(ending)) rest_ = after(rest_, ending);
    }
    day_ = part(0, 2);
    skip(" ");
    return month_ || (!rest_.empty() && is_alpha(rest_[0]));
  }

  std::string_view rest_;
  std::int64_t now_;
  std::optional<std::int64_t> year_;
  std::optional<std::int64_t> month_;
  std::optional<std::int64_t> day_;
  std::optional<std::int64_t> time_;  ///< Seconds into the day.
  std::optional<int> weekday_;        ///< From 0 for Sunday. The date moves on to it.
  int weekday_step_ = 0;              ///< 1 after "next", and -1 after "last".
  int edge_of_month_ = 0;             ///< -1 for its first day, and 1 for its last.
  std::int64_t added_months_ = 0;
  std::int64_t added_seconds_ = 0;
};

}  // namespace

std::optional<std::int64_t> parse_date(std::string_view text, std::int64_t now) {
  constexpr std::size_t kLongest = 200;
  text = trim(text);
  if (text.size() > kLongest) return std::nullopt;
  if (text.starts_with('@')) {
    const auto time = parse_integer(text.substr(1, 12));
    return time && is_in_range(*time) ? time : std::nullopt;
  }
  const std::string lower = ascii_lower(text);
  return DateParser(lower, now).parse();
}

}  // namespace wikicrawl::wikitext
