#include "base/json_writer.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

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

/// Appends a string. Ordinary text is copied in runs, several times as fast as the library would write it.
void append_quoted(std::string_view text, std::string& json) {
  const std::size_t start = json.size();
  json += '"';
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    UChar32 c = 0;
    U8_NEXT(text, at, text.size(), c);  // NOLINT(bugprone-*): ICU's macro
    if (c >= ' ' && c != '"' && c != '\\' && (c < 0x7F || c >= 0xA0)) continue;
    if (c != '"' && c != '\\' && c != '\n') {
      json.replace(start, std::string::npos, dump(text, -1));
      return;
    }
    json.append(text, copied, at - 1 - copied).append({'\\', c == '\n' ? 'n' : static_cast<char>(c)});
    copied = at;
  }
  json.append(text, copied) += '"';
}

}  // namespace

/// A value is kept as its text. Only an object's members stay apart, so that one can be replaced.
struct Json::Value {
  std::string text = "null";  ///< Empty for an object.
  std::vector<std::pair<std::string, std::string>> members;

  [[nodiscard]] std::string object_text() const {
    std::size_t size = 2;
    for (const auto& [key, value] : members) size += key.size() + value.size() + 4;
    std::string json = "{";
    json.reserve(size);
    for (const auto& [key, value] : members) {
      if (json.size() > 1) json += ',';
      append_quoted(key, json);
      json.append(1, ':').append(value);
    }
    json += '}';
    return json;
  }

  [[nodiscard]] std::string take_text() { return text.empty() ? object_text() : std::move(text); }
};

Json::Json() : value_(std::make_unique<Value>()) {}
Json::Json(bool value) : Json() { value_->text = value ? "true" : "false"; }
Json::Json(double value) : Json() { value_->text = ordered_json(value).dump(); }
Json::Json(std::int64_t value) : Json() { value_->text = std::to_string(value); }
Json::Json(std::string_view text) : Json() {
  value_->text.clear();
  value_->text.reserve(text.size() + 2);
  append_quoted(text, value_->text);
}
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::parse(std::string_view text) {
  const auto parsed = ordered_json::parse(text);
  Json json = object();
  if (!parsed.is_object()) {
    json.value_->text = dump(parsed, -1);
    return json;
  }
  for (const auto& [key, value] : parsed.items()) json.value_->members.emplace_back(key, dump(value, -1));
  return json;
}

Json Json::object() {
  Json json;
  json.value_->text.clear();
  return json;
}

Json Json::array() {
  Json json;
  json.value_->text = "[]";
  return json;
}

Json& Json::set(std::string_view key, Json value) {
  constexpr std::size_t kUsualMembers = 16;
  auto& members = value_->members;
  value_->text.clear();
  members.reserve(kUsualMembers);
  const auto found = std::ranges::find_if(members, [&](const auto& member) { return member.first == key; });
  (found != members.end() ? *found : members.emplace_back(key, "")).second = value.value_->take_text();
  return *this;
}

void Json::erase(std::string_view key) {
  std::erase_if(value_->members, [&](const auto& member) { return member.first == key; });
}

void Json::push(Json value) {
  std::string& text = value_->text;
  if (text == "null" || text == "[]") {
    text = "[";
  } else {
    text.back() = ',';
  }
  text.append(value.value_->take_text()) += ']';
}

std::string Json::compact() const { return value_->text.empty() ? value_->object_text() : value_->text; }

std::string Json::indented() const { return dump(ordered_json::parse(compact()), 2); }

}  // namespace wikicrawl
