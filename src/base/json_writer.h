#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wikicrawl {

/// A JSON value to be written, with an object's members in the order given. It keeps nlohmann-json's
/// heavy header in one source file.
class Json {
 public:
  /// Makes a null.
  Json();
  Json(bool value);
  Json(double value);
  Json(std::int64_t value);
  template <std::integral Integer>
  Json(Integer value) : Json(static_cast<std::int64_t>(value)) {}
  Json(std::string_view text);
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(const std::string& text) : Json(std::string_view(text)) {}
  template <typename Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}
  template <typename Value>
  Json(const std::vector<Value>& values) : Json(array()) {
    for (const Value& value : values) push(value);
  }
  Json(Json&& other) noexcept;
  Json& operator=(Json&& other) noexcept;
  ~Json();

  static Json object();
  static Json array();
  /// Reads JSON that this class has written.
  static Json parse(std::string_view text);
  /// Returns null for an empty text.
  static Json or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

  Json& set(std::string_view key, Json value);
  /// Sets a text or a list, unless it is empty.
  Json& set_if_any(std::string_view key, const auto& value) {
    return value.empty() ? *this : set(key, value);
  }
  void erase(std::string_view key);
  void push(Json value);

  /// Writes the value on one line. Bytes that are not UTF-8 become U+FFFD.
  [[nodiscard]] std::string compact() const;
  [[nodiscard]] std::string indented() const;

 private:
  struct Value;
  std::unique_ptr<Value> value_;
};

/// Makes an array with an object for each item, which `fill` gets along with the item.
template <typename Items, typename Fill>
Json objects_of(const Items& items, const Fill& fill) {
  Json array = Json::array();
  for (const auto& item : items) {
    Json object = Json::object();
    fill(item, object);
    array.push(std::move(object));
  }
  return array;
}

}  // namespace wikicrawl
