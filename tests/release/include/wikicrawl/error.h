#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#define WIKICRAWL_API __attribute__((visibility("default")))

namespace wikicrawl {

/// Every failure of the library. The message names the cause and the next step.
/// What a store had committed before the failure is safe.
class WIKICRAWL_API Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    Failure,  ///< The store, the disk or an input file.
    Usage,    ///< A wrong option. Nothing was changed.
  };

  explicit Error(const std::string& message, Kind kind = Kind::Failure)
      : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

}  // namespace wikicrawl
