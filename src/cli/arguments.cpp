#include "cli/arguments.h"

#include <array>

#include "base/error.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl::cli {

void Arguments::set(std::string name, Strings values, std::string origin) {
  values_[std::move(name)] = {std::move(values), std::move(origin)};
}

std::optional<Strings> Arguments::texts(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second.values);
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  const auto values = texts(name);
  return values && !values->empty() ? std::optional(values->back()) : std::nullopt;
}

std::optional<Strings> Arguments::list(std::string_view name) const {
  const auto values = texts(name);
  if (!values) return std::nullopt;
  Strings items;
  for (const std::string& value : *values) {
    for (const std::string_view item : tokens(value, ",")) add_once(items, item);
  }
  return items;
}

std::uint64_t read_count(std::string_view flag, std::string_view text) {
  const auto number = parse_integer(trim(text));
  if (!number || *number < 0)
    fail_option(flag, fmt::format("'{}' is not a count", text), "Give a whole number, 0 or more.");
  return static_cast<std::uint64_t>(*number);
}

std::optional<std::uint64_t> Arguments::count(std::string_view name) const {
  const auto value = text(name);
  return value ? std::optional(read_count(name, *value)) : std::nullopt;
}

std::optional<std::uint32_t> Arguments::small_count(std::string_view name) const {
  const auto value = count(name);
  if (!value) return std::nullopt;
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(*value, UINT32_MAX));
}

std::optional<double> Arguments::seconds(std::string_view name) const {
  constexpr std::array<std::pair<std::string_view, double>, 6> kUnits{
      {{"", 1}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}}};
  const auto value = text(name);
  if (!value) return std::nullopt;
  const std::string_view given = trim(*value);
  if (given == "never" || given == "none") return kNever;
  for (const auto& [unit, length] : kUnits) {
    if (!given.ends_with(unit)) continue;
    const auto number = parse_number(trim(given.substr(0, given.size() - unit.size())));
    if (number && *number >= 0) return *number * length;
  }
  fail_option(name, fmt::format("'{}' is not a length of time", given),
              "Give seconds, such as 0.5, or a number with m, h or d.");
}

std::optional<double> Arguments::percent(std::string_view name, double most) const {
  const auto value = text(name);
  if (!value) return std::nullopt;
  const auto number = parse_number(trim(before(*value, "%")));
  if (!number || *number < 0 || *number > most)
    fail_option(name, fmt::format("'{}' is not a percentage", *value),
                fmt::format("Give a number from 0 to {}.", most));
  return number;
}

std::size_t Arguments::choice_index(std::string_view name, const Strings& names) const {
  const auto value = text(name);
  if (!value) return 0;
  const auto found = std::ranges::find(names, ascii_lower(trim(*value)));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  Strings offered = names;
  std::erase(offered, "");
  fail_option(name, fmt::format("'{}' is none of {}", *value, join(offered, ", ")),
              did_you_mean(*value, offered));
}

std::string Arguments::describe(const Error& error) const {
  const auto found = values_.find(error.option());
  if (found == values_.end() || found->second.origin.empty()) return error.message("--" + error.option());
  return found->second.origin + ": " + error.what();
}

}  // namespace wikicrawl::cli
