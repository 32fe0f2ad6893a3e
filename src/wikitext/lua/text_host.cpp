#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <xxhash.h>

#include "html/entities.h"
#include "url/percent.h"
#include "wikitext/expand/expression.h"
#include "wikitext/expand/functions.h"
#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

/// Goes further than escape_wikitext(): no neighbouring text can complete any markup with it.
std::string escape_for_any_context(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 13> kSequences{
      {{"＿", "&#xFF3F;"},
       {"!!", "&#33;!"},
       {"__", "_&#95;"},
       {"~~~", "~~&#126;"},
       {"://", "&#58;//"},
       {"\n\n", "\n&#10;"},
       {"\r\n", "&#13;\n"},
       {"\n\r", "\n&#13;"},
       {"\r\r", "\r&#13;"},
       {"\n----", "\n&#45;---"},
       {"ISBN ", "ISBN&#32;"},
       {"RFC ", "RFC&#32;"},
       {"PMID ", "PMID&#32;"}}};
  static constexpr ByteSet kAlways("\"&'<=>[]{|};");
  static constexpr ByteSet kAtLineStart("#*:! \t");
  const auto reference = [](char c) { return fmt::format("&#{};", static_cast<int>(c)); };
  const std::string line = std::string("\n").append(text);
  std::string safe;
  for (std::string_view rest = line; !rest.empty();) {
    const auto* sequence =
        std::ranges::find_if(kSequences, [&](const auto& pair) { return rest.starts_with(pair.first); });
    if (sequence != kSequences.end()) {
      safe += sequence->second;
      rest.remove_prefix(sequence->first.size());
      continue;
    }
    const bool is_markup =
        kAlways(rest[0]) || (kAtLineStart(rest[0]) && (safe.ends_with('\n') || safe.ends_with('\r')));
    safe += is_markup ? reference(rest[0]) : std::string(1, rest[0]);
    rest.remove_prefix(1);
  }
  safe.erase(0, 1);
  if (!safe.empty() && ByteSet("+-_~")(safe.front())) safe.replace(0, 1, reference(safe.front()));
  if (!safe.empty() && ByteSet("_~\r\n\t")(safe.back()))
    safe.replace(safe.size() - 1, 1, reference(safe.back()));
  return safe;
}

int escape(lua_State* lua) { return push_text(lua, escape_for_any_context(counted_argument(lua, 1))); }
int decode_references(lua_State* lua) { return push_text(lua, html::decode_text(counted_argument(lua, 1))); }
int anchor(lua_State* lua) { return push_text(lua, encode_anchor(counted_argument(lua, 1))); }
int encode_url(lua_State* lua) {
  return push_text(lua, percent_encode_all_but(counted_argument(lua, 1), text_argument(lua, 2)));
}
int decode_url(lua_State* lua) { return push_text(lua, percent_decode(counted_argument(lua, 1))); }
int expression(lua_State* lua) { return push_text_or_nil(lua, evaluate(counted_argument(lua, 1))); }

int remove_markers(lua_State* lua) {
  return push_text(lua, Sandbox::of(lua).caller().state.markers.remove(counted_argument(lua, 1)));
}

int restore_nowiki(lua_State* lua) {
  const auto source = [](const StripMarkers::Item& item) {
    return item.source ? std::optional<std::string_view>(*item.source) : std::nullopt;
  };
  return push_text(lua, Sandbox::of(lua).caller().state.markers.replace(counted_argument(lua, 1), source));
}

/// Implements host.hash(algorithm, text), which gives hexadecimal digits, or nil for an unknown algorithm.
int hash(lua_State* lua) {
  const std::string name = replace_all(counted_argument(lua, 1), "/", "-");
  const std::string_view text = counted_argument(lua, 2);
  if (name == "xxh32") return push_text(lua, fmt::format("{:08x}", XXH32(text.begin(), text.size(), 0)));
  if (name == "xxh64" || name == "xxh3")
    return push_text(
        lua, fmt::format("{:016x}", name == "xxh3" ? hash64(text) : XXH64(text.begin(), text.size(), 0)));
  std::array<unsigned char, EVP_MAX_MD_SIZE> sum{};
  unsigned size = 0;
  const EVP_MD* algorithm = EVP_get_digestbyname(name.c_str());
  if (algorithm == nullptr ||
      EVP_Digest(text.begin(), text.size(), sum.data(), &size, algorithm, nullptr) != 1)
    return 0;
  return push_text(lua, fmt::format("{:02x}", fmt::join(std::span(sum).first(size), "")));
}

}  // namespace

void open_text_host(lua_State* lua) {
  add_functions(lua, "host",
                {{"escape", native<escape>},
                 {"decode_references", native<decode_references>},
                 {"anchor", native<anchor>},
                 {"encode_url", native<encode_url>},
                 {"decode_url", native<decode_url>},
                 {"expression", native<expression>},
                 {"remove_markers", native<remove_markers>},
                 {"restore_nowiki", native<restore_nowiki>},
                 {"hash", native<hash>}});
}

}  // namespace wikicrawl::wikitext
