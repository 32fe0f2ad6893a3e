#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "base/error.h"
#include "base/json_writer.h"
#include "options/arguments.h"
#include "options/choices.h"
#include "options/flag.h"
#include "options/values.h"

namespace wikicrawl {

/// One option, bound to its member of `Options`.
template <typename Options>
struct Option : Flag {
  /// Sets the member from the values that a user gave. Throws a usage Error.
  std::function<void(Options& options, const Strings& values)> set;
  /// Returns the member, as a manifest shows it.
  std::function<Json(const Options& options)> get;

  /// Lets one value name several items, with commas between them.
  Option with_commas() && {
    set = [plain = std::move(set)](Options& options, const Strings& values) {
      plain(options, split_lists(values));
    };
    return std::move(*this);
  }
};

template <typename Options>
using OptionTable = std::vector<Option<Options>>;

namespace option_detail {

/// Finds the type of one value within an optional or a list.
template <typename Member>
struct Shape {
  using Value = Member;
  static constexpr bool kIsList = false;
};
template <typename Member>
struct Shape<std::optional<Member>> : Shape<Member> {};
template <>
struct Shape<Strings> {
  using Value = std::string;
  static constexpr bool kIsList = true;
};

template <typename Value>
Value parse(std::string_view name, const std::string& text) {
  if constexpr (std::is_same_v<Value, bool>) {
    return parse_switch(name, text);
  } else if constexpr (std::is_enum_v<Value>) {
    return static_cast<Value>(parse_choice(name, text, choices_of(Value{})));
  } else if constexpr (std::is_integral_v<Value>) {
    return static_cast<Value>(
        std::min<std::uint64_t>(parse_count(name, text), std::numeric_limits<Value>::max()));
  } else {
    return text;
  }
}

template <typename Value>
Json show(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return choice_name(value);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return without_passwords(value);
  } else {
    return value;
  }
}

template <typename Value>
Json show(const std::optional<Value>& value) {
  return value ? show(*value) : Json();
}

/// Returns a member's default for the help. For an enum, it lists the choices and marks the default.
template <typename Member>
std::string describe_default(const Member& value) {
  if constexpr (std::is_enum_v<Member>) {
    Strings choices = choices_of(value);
    choices.at(static_cast<std::size_t>(value)) += " (default)";
    return join(choices, ", ");
  } else if constexpr (std::is_arithmetic_v<Member> || std::is_same_v<Member, std::string>) {
    return fmt::format("{}", value);
  } else {
    return "";
  }
}

/// Returns the flag with what the type of its values tells.
template <typename Value>
Flag typed(Flag flag) {
  if constexpr (std::is_enum_v<Value>) {
    flag.choices = choices_of(Value{});
    std::erase(flag.choices, "");
  } else if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>) {
    flag.number = std::is_integral_v<Value> ? Flag::Number::Whole : Flag::Number::Real;
  }
  return flag;
}

}  // namespace option_detail

/// Makes the row of an option whose values `parse` reads. "{}" in the help stands for the member's default.
template <typename Options, typename Member, typename Parse>
Option<Options> option(const char* name, Member Options::* member, const char* value_name, const char* help,
                       Parse parse) {
  constexpr bool kIsList = option_detail::Shape<Member>::kIsList;
  static const Options defaults{};
  return {option_detail::typed<typename option_detail::Shape<Member>::Value>(
              {name, value_name, replace_all(help, "{}", option_detail::describe_default(defaults.*member)),
               kIsList}),
          [=](Options& options, const Strings& values) {
            if constexpr (kIsList) {
              options.*member = values;
            } else {
              options.*member = parse(name, values.back());
            }
          },
          [=](const Options& options) { return option_detail::show(options.*member); }};
}

/// Makes the row of a text, a count, a choice or a list of texts, as the member's type says.
template <typename Options, typename Member>
Option<Options> option(const char* name, Member Options::* member, const char* value_name, const char* help) {
  return option(name, member, value_name, help,
                option_detail::parse<typename option_detail::Shape<Member>::Value>);
}

/// Makes the row of a switch.
template <typename Options, typename Member>
Option<Options> option(const char* name, Member Options::* member, const char* help) {
  return option(name, member, "", help, parse_switch);
}

template <typename Options, typename Member>
Option<Options> path_option(const char* name, Member Options::* member, const char* value_name,
                            const char* help) {
  Option<Options> row = option(name, member, value_name, help);
  row.is_path = true;
  return row;
}

template <typename Options, typename Member>
Option<Options> percent_option(const char* name, Member Options::* member, const char* help,
                               double most = 100) {
  return option(name, member, "P", help, [=](std::string_view flag, std::string_view text) {
    return parse_percent(flag, text, most);
  });
}

/// Appends the rows of a part of `Options`: by default its base class, or else what `part_of` returns.
template <typename Options, typename Part, typename PartOf = std::identity>
void append(OptionTable<Options>& table, const OptionTable<Part>& rows, PartOf part_of = {}) {
  for (const Option<Part>& row : rows) {
    table.push_back(
        {row,
         [=, set = row.set](Options& options, const Strings& values) {
           set(std::invoke(part_of, options), values);
         },
         [=, get = row.get](const Options& options) { return get(std::invoke(part_of, options)); }});
  }
}

template <typename Options>
Flags flags_of(const OptionTable<Options>& table) {
  return {table.begin(), table.end()};
}

/// Returns the options with the values that a user gave. Throws a usage Error.
template <typename Options>
Options read_options(const OptionTable<Options>& table, const Arguments& arguments, Options options = {}) {
  for (const Option<Options>& row : table) {
    const Strings values = arguments.texts(row.name);
    if (arguments.has(row.name) && (row.repeatable || !values.empty())) row.set(options, values);
  }
  return options;
}

/// Returns the options that differ from their defaults, by name.
template <typename Options>
Json changed_options(const OptionTable<Options>& table, const Options& options) {
  Json json = Json::object();
  const Options defaults{};
  for (const Option<Options>& row : table) {
    if (Json value = row.get(options); value.compact() != row.get(defaults).compact())
      json.set(row.name, std::move(value));
  }
  return json;
}

}  // namespace wikicrawl
