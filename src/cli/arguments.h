#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/strings.h"
#include "wikicrawl/error.h"

namespace wikicrawl::cli {

/// The values that a command was given, by flag or by the configuration file. The typed readers throw a
/// usage Error whose message starts with the flag.
class Arguments {
 public:
  /// `origin` is "FILE:LINE" for a value from a file, and empty for a flag.
  void set(std::string name, Strings values, std::string origin = "");

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  [[nodiscard]] bool is_from_file(std::string_view name) const {
    return has(name) && !values_.find(name)->second.origin.empty();
  }
  [[nodiscard]] bool flag(std::string_view name) const { return text(name) == "true"; }
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  [[nodiscard]] std::optional<Strings> texts(std::string_view name) const;
  /// Repeated, separated by commas, or both.
  [[nodiscard]] std::optional<Strings> list(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint64_t> count(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint32_t> small_count(std::string_view name) const;
  /// A number of seconds, or a number with s, m, h or d; "never" is infinity.
  [[nodiscard]] std::optional<double> seconds(std::string_view name) const;

  /// From 0 to `most`, with or without a percent sign.
  [[nodiscard]] std::optional<double> percent(std::string_view name, double most = 100) const;

  /// The index of the value in `names`; 0 if it was not given.
  [[nodiscard]] std::size_t choice_index(std::string_view name, const Strings& names) const;
  /// For an enum whose values are in the order of `names`.
  template <typename Enum>
  [[nodiscard]] Enum choice(std::string_view name, const Strings& names) const {
    return static_cast<Enum>(choice_index(name, names));
  }

  /// Returns the error's message, with its option written as a flag, or as a key with its file and line.
  [[nodiscard]] std::string describe(const Error& error) const;

 private:
  struct Value {
    Strings values;
    std::string origin;
  };

  std::map<std::string, Value, std::less<>> values_;
};

/// Throws a usage Error that names `flag`.
std::uint64_t read_count(std::string_view flag, std::string_view text);

}  // namespace wikicrawl::cli
