#pragma once

#include <string>
#include <variant>

#include "http/message.h"

namespace wikicrawl {

/// A page's HTML in UTF-8, from a file or an API.
struct Html {
  std::string text;
  std::string licence{};  ///< The URL of its licence, if its source names one.
};

struct Wikitext {
  std::string text;
};

/// A page as its source gives it. Stores hold the index of the type.
using PageBody = std::variant<Response, Html, Wikitext>;

/// The media type of wikitext in WARC files, and in stores up to format 4.
inline constexpr std::string_view kWikitextType = "text/x-wiki";

inline bool is_wikitext(const PageBody& body) { return std::holds_alternative<Wikitext>(body); }

/// Returns the body's bytes, which in a Response may be compressed.
inline std::string& bytes_of(PageBody& body) {
  if (auto* response = std::get_if<Response>(&body)) return response->body;
  return is_wikitext(body) ? std::get<Wikitext>(body).text : std::get<Html>(body).text;
}

inline bool is_compressed(const PageBody& body) {
  const auto* response = std::get_if<Response>(&body);
  return response != nullptr && response->is_compressed();
}

/// Returns the body's bytes, decompressed.
Inflated decoded_bytes(const PageBody& body);

/// Returns the Content-Type by which the body's bytes are read.
std::string_view content_type_of(const PageBody& body);

}  // namespace wikicrawl
