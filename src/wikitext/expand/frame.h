#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "wikitext/preprocess/tree.h"
#include "wikitext/site_config.h"

namespace wikicrawl::wikitext {

struct FunctionCall;

/// Parser functions that exist only within one frame.
class LocalFunctions {
 public:
  virtual ~LocalFunctions() = default;
  /// Returns nothing if none has this name.
  [[nodiscard]] virtual std::optional<std::string> call(std::string_view name,
                                                        const FunctionCall& function) const = 0;
};

/// One call of a template: its title, and its arguments, each of which is expanded when it is first used.
struct Frame {
  struct Argument {
    std::string name;  ///< "1" for the first without one.
    Nodes nodes;       ///< To be expanded in the caller's frame.
    bool is_named = false;
    std::optional<std::string> value{};
  };

  /// Returns the last with this name, or null.
  Argument* find(std::string_view name) {
    const auto last = std::find_if(arguments.rbegin(), arguments.rend(),
                                   [&](const Argument& argument) { return argument.name == name; });
    return last == arguments.rend() ? nullptr : &*last;
  }

  Title title;
  Frame* caller = nullptr;  ///< Null for the page itself.
  std::vector<Argument> arguments{};
  const LocalFunctions* functions = nullptr;  ///< Set for a stand-in.
};

}  // namespace wikicrawl::wikitext
