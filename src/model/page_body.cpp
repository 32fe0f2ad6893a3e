#include "model/page_body.h"

namespace wikicrawl {

Inflated decoded_bytes(const PageBody& body) {
  if (const auto* response = std::get_if<Response>(&body)) return response->decoded_body();
  return {Inflated::Status::Ok,
          is_wikitext(body) ? std::get<Wikitext>(body).text : std::get<Html>(body).text};
}

std::string_view content_type_of(const PageBody& body) {
  if (const auto* response = std::get_if<Response>(&body)) return response->header("content-type");
  return is_wikitext(body) ? kWikitextType : "text/html; charset=utf-8";
}

}  // namespace wikicrawl
