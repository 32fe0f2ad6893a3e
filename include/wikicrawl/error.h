#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#define WIKICRAWL_API __attribute__((visibility("default")))

namespace wikicrawl {

/// Reports a failure of the library. What a store had committed before the failure is safe.
///
/// what() joins the option, the cause and the advice: "timeout is out of range. Give more than 0 seconds."
class WIKICRAWL_API Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    Failure,      ///< The disk, the system or a server has failed, or the store is missing or in use.
    Usage,        ///< An option is wrong. Nothing was changed.
    BadInput,     ///< An input file is cut, damaged or in an unknown format.
    OverLimit,    ///< An input is larger than a documented limit.
    Damaged,      ///< The store is damaged, and needs repair_store() or a backup.
    Unavailable,  ///< The store's server cannot be reached. A later call may work.
    Newer,        ///< A newer release wrote the store.
    NotFound,     ///< The store has no such page.
    Stopped,      ///< The observer has stopped a call that cannot give a part of its result.
  };

  explicit Error(const std::string& cause, Kind kind = Kind::Failure) : Error(kind, cause) {}
  /// Makes an error. Passwords in URLs are masked.
  Error(Kind kind, std::string_view cause, std::string_view advice = {}, std::string_view option = {});

  [[nodiscard]] Kind kind() const { return kind_; }
  /// Returns the option at fault, spelt as its flag without the dashes, or an empty string.
  [[nodiscard]] const std::string& option() const { return parts_->option; }
  /// Returns what went wrong. If there is an option, the cause reads on from its name.
  [[nodiscard]] const std::string& cause() const { return parts_->cause; }
  /// Returns what the user can do, in whole sentences, or an empty string.
  [[nodiscard]] const std::string& advice() const { return parts_->advice; }
  /// Returns the text of what(), with another name for the option, such as "--timeout".
  [[nodiscard]] std::string message(std::string_view option_name) const;

 private:
  struct Parts {
    std::string option;
    std::string cause;
    std::string advice;
  };

  std::shared_ptr<const Parts> parts_;  // Shared, so that copying an Error cannot throw.
  Kind kind_;
};

}  // namespace wikicrawl
