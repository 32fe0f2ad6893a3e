#include "model/rate_group.h"

#include "base/tables.h"
#include "url/host.h"

namespace wikicrawl {

std::string rate_group_of(const Url& url) {
  static const std::vector<TableRow> farms = read_table("wiki_farms.tsv");
  if (is_loopback(url.host)) return site_of(url);
  std::string host = bare_host(url.host);
  const std::string dotted = "." + host;
  for (const TableRow& farm : farms) {
    for (std::size_t i = 1; i < farm.size(); ++i) {
      if (dotted.ends_with("." + std::string(farm[i]))) return std::string(farm[0]);
    }
  }
  return host;
}

std::string site_of(const Url& url) { return bare_host(url.host) + (url.port.empty() ? "" : ":" + url.port); }

Url url_of_authority(const std::string& authority) {
  // Not parsed as a URL, as that would drop port 80 or 443.
  const std::size_t colon = authority.ends_with(']') ? std::string::npos : authority.rfind(':');
  return {.host = authority.substr(0, colon),
          .port = colon == std::string::npos ? "" : authority.substr(colon + 1)};
}

}  // namespace wikicrawl
