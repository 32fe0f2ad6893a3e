#include "base/json_writer.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/strings.h"

namespace wikicrawl {

using nlohmann::ordered_json;

namespace {

/// Writes JSON that is safe on a terminal. JSON escapes only the first 32 control codes, but terminals also
/// interpret DEL and U+0080 to U+009F.
std::string dump(const ordered_json& json, int indent) {
  std::string text = json.dump(indent, ' ', false, ordered_json::error_handler_t::replace);
  if (contains(text, "\x7F")) text = replace_all(text, "\x7F", "\\u007f");
  std::string safe;
  std::size_t done = 0;
  for (std::size_t at = text.find('\xC2'); at != std::string::npos; at = text.find('\xC2', at + 1)) {
    const auto code = static_cast<unsigned char>(text[at + 1]);
    if (code >= 0xA0) continue;
    safe.append(text, done, at - done).append(fmt::format("\\u{:04x}", code));
    done = at + 2;
  }
  return done == 0 ? text : safe.append(text, done);
}

}  // namespace

struct Json::Value {
  ordered_json json;
};

Json::Json() : value_(std::make_unique<Value>()) {}
Json::Json(bool value) : Json() { value_->json = value; }
Json::Json(double value) : Json() { value_->json = value; }
Json::Json(std::int64_t value) : Json() { value_->json = value; }
Json::Json(std::string_view text) : Json() { value_->json = text; }
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::parse(std::string_view text) {
  Json json;
  json.value_->json = ordered_json::parse(text);
  return json;
}

Json Json::object() {
  Json json;
  json.value_->json = ordered_json::object();
  return json;
}

Json Json::array() {
  Json json;
  json.value_->json = ordered_json::array();
  return json;
}

Json& Json::set(std::string_view key, Json value) {
  value_->json[std::string(key)] = std::move(value.value_->json);
  return *this;
}

void Json::erase(std::string_view key) { value_->json.erase(std::string(key)); }

void Json::push(Json value) { value_->json.push_back(std::move(value.value_->json)); }

std::string Json::compact() const { return dump(value_->json, -1); }

std::string Json::indented() const { return dump(value_->json, 2); }

}  // namespace wikicrawl
