#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/clock.h"
#include "base/error.h"
#include "base/varint.h"
#include "model/render_problem.h"
#include "store/errors.h"

// The encoding of records: varints, and length-prefixed strings, lists and structs. A variant is the index of
// its type, and then its value. A struct names its fields in an overload of fields(Fields&, T&). Missing last
// fields keep their defaults. Unknown last fields are skipped, and the reader reports them.
namespace wikicrawl::codec {

template <typename T, template <typename...> typename Template>
inline constexpr bool kIsA = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

/// An enum that is stored by its name. It has overloads of name_of() and parse_name().
template <typename T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { parse_name(name_of(value), value); };

/// Specialised for each enum that is stored by its number.
template <typename T>
inline constexpr std::optional<T> kLastEnumerator{};
template <>
inline constexpr std::optional<RenderInputs> kLastEnumerator<RenderInputs> = RenderInputs::Nothing;
template <typename T>
concept BoundedEnum = std::is_enum_v<T> && kLastEnumerator<T>.has_value();

[[noreturn]] inline void fail_for_newer_record() {
  throw NewerStore("the store has a record that a newer wikicrawl wrote",
                   "Upgrade wikicrawl. The record was not changed.");
}

template <typename T>
inline constexpr bool kIsText = std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>;

class Writer {
 public:
  template <typename... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  std::string take() && { return std::move(bytes_); }

 private:
  template <typename T>
  void put(const T& value) {
    if constexpr (kIsText<T>) {
      put(value.size());
      bytes_ += value;
    } else if constexpr (NamedEnum<T>) {
      put(name_of(value));
    } else if constexpr (std::is_same_v<T, double>) {
      put(std::bit_cast<std::uint64_t>(value));
    } else if constexpr (std::is_same_v<T, Seconds>) {
      put(value.count());
    } else if constexpr (std::is_same_v<T, Instant>) {
      put(value.time_since_epoch());
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      append_varint(bytes_, static_cast<std::uint64_t>(value));
    } else if constexpr (kIsA<T, std::optional>) {
      put(value.has_value());
      if (value) put(*value);
    } else if constexpr (kIsA<T, std::variant>) {
      put(value.index());
      std::visit([&](const auto& alternative) { put(alternative); }, value);
    } else if constexpr (kIsA<T, std::vector> || kIsA<T, std::list>) {
      put(value.size());
      for (const auto& item : value) put(item);
    } else {
      const std::size_t start = bytes_.size();
      bytes_ += '\0';                        // Most lengths fit in this byte.
      fields(*this, const_cast<T&>(value));  // One field list serves both directions; this one only reads.
      Writer length;
      length.put(bytes_.size() - start - 1);
      bytes_.replace(start, 1, length.bytes_);
    }
  }

  std::string bytes_;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <typename... Values>
  void operator()(Values&... values) {
    ((rest_.empty() ? void() : get(values)), ...);
  }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] bool skipped_fields() const { return skipped_fields_; }

 private:
  [[noreturn]] static void damaged() { fail_damaged("a record in the store is damaged", kRepairAdvice); }

  std::uint64_t number() {
    if (const auto value = take_varint(rest_)) return *value;
    damaged();
  }

  /// Reads a count of things that each take at least a byte.
  std::size_t count() {
    const std::uint64_t size = number();
    if (size > rest_.size()) damaged();
    return size;
  }

  std::string_view sized() {
    const std::size_t size = count();
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
  }

  template <typename Variant, std::size_t kIndex = 0>
  void get_alternative(Variant& value, std::uint64_t index) {
    if constexpr (kIndex == std::variant_size_v<Variant>) {
      fail_for_newer_record();
    } else {
      index == kIndex ? get(value.template emplace<kIndex>())
                      : get_alternative<Variant, kIndex + 1>(value, index);
    }
  }

  template <typename T>
  void get(T& value) {
    if constexpr (kIsText<T>) {
      value = sized();
    } else if constexpr (NamedEnum<T>) {
      if (!parse_name(sized(), value)) fail_for_newer_record();
    } else if constexpr (BoundedEnum<T>) {
      const std::uint64_t stored = number();
      if (stored > static_cast<std::uint64_t>(kLastEnumerator<T>.value())) fail_for_newer_record();
      value = static_cast<T>(stored);
    } else if constexpr (std::is_same_v<T, double>) {
      value = std::bit_cast<double>(number());
    } else if constexpr (std::is_same_v<T, Seconds> || std::is_same_v<T, Instant>) {
      value = T(Seconds(std::bit_cast<double>(number())));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      value = static_cast<T>(number());
    } else if constexpr (kIsA<T, std::optional>) {
      value.reset();
      if (number() != 0) get(value.emplace());
    } else if constexpr (kIsA<T, std::variant>) {
      get_alternative(value, number());
    } else if constexpr (kIsA<T, std::vector> || kIsA<T, std::list>) {
      value.clear();
      // Grown by the item, as a damaged count would otherwise claim far more memory than its bytes.
      const std::size_t size = count();
      if constexpr (kIsA<T, std::vector>) value.reserve(std::min<std::size_t>(size, 1024));
      while (value.size() < size) get(value.emplace_back());
    } else {
      Reader nested(sized());
      fields(nested, value);
      skipped_fields_ |= nested.skipped_fields_ || !nested.at_end();
    }
  }

  std::string_view rest_;
  bool skipped_fields_ = false;
};

}  // namespace wikicrawl::codec
