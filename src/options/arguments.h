#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/strings.h"
#include "wikicrawl/error.h"

namespace wikicrawl {

/// The options that a user gave, as text: by flag, in a configuration file, or in a web query.
class Arguments {
 public:
  /// Sets an option's values. `origin` is "FILE:LINE" for those from a file, and else empty.
  void set(std::string name, Strings values, std::string origin = "");

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  /// Returns "FILE:LINE" if the option was set in a file, and else an empty string.
  [[nodiscard]] std::string origin(std::string_view name) const;
  /// Returns whether the switch is on. Throws a usage Error for a value such as "maybe".
  [[nodiscard]] bool flag(std::string_view name) const;
  /// Returns the option's last value.
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  /// Returns all its values, which are none if it was not given.
  [[nodiscard]] Strings texts(std::string_view name) const;

 private:
  struct Value {
    Strings values;
    std::string origin;
  };

  std::map<std::string, Value, std::less<>> values_;
};

/// Returns the error with the place where its option was written, such as "wiki.toml:7", before its cause.
Error located(const Error& error, const std::string& origin);

}  // namespace wikicrawl
