#include <nlohmann/json.hpp>

#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

/// Builds the Lua value on the stack, so that only Lua's limit on memory applies.
class Builder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  Builder(lua_State* lua, int first_index) : lua_(lua), first_index_(first_index) {}

  bool null() override { return add(push_text_or_nil(lua_, std::nullopt)); }
  bool boolean(bool value) override { return add(push_boolean(lua_, value)); }
  bool number_integer(number_integer_t value) override {
    return add(push_number(lua_, static_cast<double>(value)));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return add(push_number(lua_, static_cast<double>(value)));
  }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return add(push_number(lua_, value));
  }
  bool string(string_t& value) override { return add(push_text(lua_, value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(kInObject); }
  bool start_array(std::size_t /*size*/) override { return open(first_index_); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

  /// As in PHP, "12" is the key 12.
  bool key(string_t& name) override {
    const auto number = parse_integer(name);
    return (number && std::to_string(*number) == name ? push_number(lua_, static_cast<double>(*number))
                                                      : push_text(lua_, name)) == 1;
  }

 private:
  static constexpr int kInObject = -1;

  bool open(int next_index) {
    constexpr std::size_t kMaxDepth = 512;
    if (next_indexes_.size() >= kMaxDepth || lua_checkstack(lua_, 4) == 0) return false;
    lua_newtable(lua_);
    next_indexes_.push_back(next_index);
    return true;
  }

  bool close() {
    next_indexes_.pop_back();
    return add(1);
  }

  bool add(int /*pushed*/) {
    if (next_indexes_.empty()) return true;
    next_indexes_.back() == kInObject ? lua_rawset(lua_, -3) : lua_rawseti(lua_, -2, next_indexes_.back()++);
    return true;
  }

  lua_State* lua_;
  int first_index_;
  std::vector<int> next_indexes_;  ///< One for each open array or object.
};

/// (text, the index of an array's first item). Gives whether it is JSON, and its value.
int decode(lua_State* lua) {
  const std::string_view text = counted_argument(lua, 1);
  Builder builder(lua, luaL_checkint(lua, 2));
  push_boolean(lua, true);
  return nlohmann::json::sax_parse(text, &builder) ? 2 : push_boolean(lua, false);
}

int quote(lua_State* lua) {
  return push_text(lua, nlohmann::json(counted_argument(lua, 1))
                            .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace

void open_json(lua_State* lua) {
  add_functions(lua, "host", {{"json_decode", native<decode>}, {"json_quote", native<quote>}});
}

}  // namespace wikicrawl::wikitext
