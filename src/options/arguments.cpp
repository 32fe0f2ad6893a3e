#include "options/arguments.h"

#include <fmt/format.h>

#include "options/values.h"

namespace wikicrawl {

void Arguments::set(std::string name, Strings values, std::string origin) {
  values_[std::move(name)] = {std::move(values), std::move(origin)};
}

std::string Arguments::origin(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? "" : found->second.origin;
}

bool Arguments::flag(std::string_view name) const { return parse_switch(name, text(name).value_or("false")); }

std::optional<std::string> Arguments::text(std::string_view name) const {
  const Strings values = texts(name);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

Strings Arguments::texts(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? Strings{} : found->second.values;
}

Error located(const Error& error, const std::string& origin) {
  if (origin.empty()) return error;
  return {error.kind(), fmt::format("{}: {} {}", origin, error.option(), error.cause()), error.advice()};
}

}  // namespace wikicrawl
