#include "url/host.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <unicode/uidna.h>

#include <array>
#include <charconv>

#include "base/strings.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

std::optional<std::string> domain_to_ascii(const std::string& domain) {
  if (all_ascii(domain)) return ascii_lower(domain);

  static const UIDNA* const idna = [] {
    UErrorCode status = U_ZERO_ERROR;
    return uidna_openUTS46(UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII, &status);
  }();
  constexpr uint32_t kTolerated = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                  UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                                  UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  std::array<char, 1024> ascii{};
  UIDNAInfo info = UIDNA_INFO_INITIALIZER;
  UErrorCode status = U_ZERO_ERROR;
  const int32_t size = uidna_nameToASCII_UTF8(idna, domain.data(), static_cast<int32_t>(domain.size()),
                                              ascii.data(), ascii.size(), &info, &status);
  if (status > U_ZERO_ERROR || (info.errors & ~kTolerated) != 0) return std::nullopt;
  return std::string(ascii.data(), static_cast<std::size_t>(size));
}

/// Decimal, octal or hexadecimal. A number that overflows reads as the largest one.
std::optional<std::uint64_t> parse_ipv4_number(std::string_view part) {
  if (part.empty()) return std::nullopt;
  int base = part.starts_with('0') ? 8 : 10;
  if (part.starts_with("0x")) {
    base = 16;
    part.remove_prefix(2);
    if (part.empty()) return 0;
  }
  std::uint64_t value = UINT64_MAX;
  if (std::from_chars(part.begin(), part.end(), value, base).ptr != part.end()) return std::nullopt;
  return value;
}

std::optional<std::string> parse_ipv4(const std::vector<std::string_view>& parts) {
  if (parts.size() > 4) return std::nullopt;
  std::uint64_t address = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::uint64_t range = i + 1 < parts.size() ? 256 : std::uint64_t{1} << (8 * (4 - i));
    const auto number = parse_ipv4_number(parts[i]);
    if (!number || *number >= range) return std::nullopt;
    address = (address * range) + *number;
  }
  return fmt::format("{}.{}.{}.{}", address >> 24U, (address >> 16U) & 255U, (address >> 8U) & 255U,
                     address & 255U);
}

std::optional<std::string> parse_ipv6(const std::string& text) {
  std::array<std::uint16_t, 8> groups{};
  if (has(text, '\0') || inet_pton(AF_INET6, text.c_str(), groups.data()) != 1) return std::nullopt;
  // Not inet_ntop, which writes some addresses with a dotted tail.
  std::string address = ":";
  for (const std::uint16_t group : groups) address += fmt::format("{:x}:", ntohs(group));
  for (std::string zeros = ":0:0:0:0:0:0:0:0:"; zeros.size() >= 5; zeros.resize(zeros.size() - 2)) {
    if (const std::size_t at = address.find(zeros); at != std::string::npos) {
      address.replace(at, zeros.size(), "::");
      break;
    }
  }
  if (!address.starts_with("::")) address.erase(0, 1);
  if (!address.ends_with("::")) address.pop_back();
  return "[" + address + "]";
}

using Address = std::array<std::uint8_t, 16>;

/// An IPv4 address is given in its IPv6 form, ::ffff:a.b.c.d.
std::optional<Address> address_of(std::string_view host) {
  if (host.starts_with('[')) host = before(host.substr(1), "]");
  const std::string text = (contains(host, ":") ? "" : "::ffff:") + std::string(before(host, "%"));
  Address address{};
  return inet_pton(AF_INET6, text.c_str(), address.data()) == 1 ? std::optional(address) : std::nullopt;
}

bool is_in(const Address& address, std::string_view range) {
  const Address start = address_of(before(range, "/")).value();
  const auto bits =
      static_cast<std::size_t>(parse_integer(after(range, "/")).value() + (contains(range, ":") ? 0 : 96));
  for (std::size_t bit = 0; bit < bits; ++bit) {
    if (((address.at(bit / 8) ^ start.at(bit / 8)) & (0x80U >> (bit % 8))) != 0) return false;
  }
  return true;
}

bool is_private(const Address& address) {
  // NAT64 and 6to4 addresses route to the IPv4 address embedded in them.
  const bool is_nat64 = is_in(address, "64:ff9b::/96");
  if (is_nat64 || is_in(address, "2002::/16")) {
    Address inner = address_of("0.0.0.0").value();
    std::copy_n(address.begin() + (is_nat64 ? 12 : 2), 4, inner.begin() + 12);
    return is_private(inner);
  }
  constexpr std::array kRanges{"0.0.0.0/8",      "10.0.0.0/8",    "100.64.0.0/10", "127.0.0.0/8",
                               "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24",  "192.168.0.0/16",
                               "198.18.0.0/15",  "224.0.0.0/3",   "2001::/32"};
  return (!is_in(address, "0.0.0.0/0") && !is_in(address, "2000::/3")) ||
         std::ranges::any_of(kRanges, [&](const char* range) { return is_in(address, range); });
}

}  // namespace

bool is_private_address(std::string_view host) {
  const auto address = address_of(host);
  return address ? is_private(*address) : is_loopback(host);
}

bool is_ip_address(std::string_view host) { return address_of(host).has_value(); }

std::optional<std::string> parse_host(std::string_view text) {
  if (text.starts_with('[')) {
    return text.ends_with(']') ? parse_ipv6(std::string(text.substr(1, text.size() - 2))) : std::nullopt;
  }
  auto domain = domain_to_ascii(percent_decode(text));
  const auto forbidden = [](char c) { return c <= ' ' || has(std::string_view("#%/:<>?@[\\]^|\x7F"), c); };
  if (!domain || domain->empty() || std::ranges::any_of(*domain, forbidden)) return std::nullopt;

  auto labels = split(*domain, '.');
  if (labels.size() > 1 && labels.back().empty()) labels.pop_back();
  const std::string_view last = labels.back();
  const bool numeric = !last.empty() && (std::ranges::all_of(last, is_digit) || parse_ipv4_number(last));
  return numeric ? parse_ipv4(labels) : domain;
}

bool is_loopback(std::string_view host) {
  if (host == "localhost" || host.ends_with(".localhost") || host == "[::1]") return true;
  return host.starts_with("127.") &&
         std::ranges::all_of(host, [](char c) { return is_digit(c) || c == '.'; });
}

std::string bare_host(std::string_view host) {
  if (host.ends_with('.')) host.remove_suffix(1);
  for (const std::string_view door : {"www.", "m."}) {
    if (host.starts_with(door)) host.remove_prefix(door.size());
  }
  return replace_all(host, ".m.", ".");
}

}  // namespace wikicrawl
