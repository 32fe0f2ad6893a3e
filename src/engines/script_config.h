#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl {

/// The values that a wiki's page sets in a script. MediaWiki's releases have written them as JSON, as
/// an object literal and as variables, so this reads JavaScript literals and not JSON.
class ScriptConfig {
 public:
  explicit ScriptConfig(std::string_view script) : script_(script) {}

  /// Returns a setting's text; empty if it is missing or not a string.
  [[nodiscard]] std::string string(std::string_view name) const;
  [[nodiscard]] std::optional<std::int64_t> number(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] std::optional<Strings> strings(std::string_view name) const;

 private:
  /// Returns the rest of the script, starting at the value.
  [[nodiscard]] std::string_view value(std::string_view name) const;

  std::string_view script_;
};

}  // namespace wikicrawl
