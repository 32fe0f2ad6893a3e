#include "base/json_writer.h"

#include <nlohmann/json.hpp>

namespace wikicrawl {

using nlohmann::ordered_json;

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

void Json::push(Json value) { value_->json.push_back(std::move(value.value_->json)); }

std::string Json::compact() const {
  return value_->json.dump(-1, ' ', false, ordered_json::error_handler_t::replace);
}

std::string Json::indented() const {
  return value_->json.dump(2, ' ', false, ordered_json::error_handler_t::replace);
}

}  // namespace wikicrawl
