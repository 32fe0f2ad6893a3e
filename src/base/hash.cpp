#include "base/hash.h"

#include <openssl/evp.h>
#include <xxhash.h>

#include <array>
#include <bit>
#include <memory>
#include <random>

#include "base/error.h"
#include "base/files.h"

namespace wikicrawl {

std::uint64_t hash64(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t combine_hashes(std::uint64_t first, std::uint64_t second) {
  static_assert(std::endian::native == std::endian::little);
  const std::array<std::uint64_t, 2> both{first, second};
  return XXH3_64bits(both.data(), sizeof(both));
}

Hash128 hash128(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.low64, hash.high64};
}

std::string digest(std::string_view bytes) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
  return {std::begin(canonical.digest), std::end(canonical.digest)};
}

std::string base64(std::string_view bytes) {
  std::string text((4 * ((bytes.size() + 2) / 3)) + 1, '\0');
  text.resize(static_cast<std::size_t>(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                                                       reinterpret_cast<const unsigned char*>(bytes.data()),
                                                       static_cast<int>(bytes.size()))));
  return text;
}

std::string md5_hex(std::string_view bytes) {
  std::array<unsigned char, 16> sum{};
  if (EVP_Digest(bytes.data(), bytes.size(), sum.data(), nullptr, EVP_md5(), nullptr) != 1)
    fail("OpenSSL does not provide MD5", "Check its installation.");
  std::string text;
  for (const unsigned char byte : sum) text += fmt::format("{:02x}", byte);
  return text;
}

std::string sha1_base32(std::string_view bytes) {
  std::array<unsigned char, 20> sum{};
  if (EVP_Digest(bytes.data(), bytes.size(), sum.data(), nullptr, EVP_sha1(), nullptr) != 1)
    fail("OpenSSL does not provide SHA-1", "Check its installation.");
  std::string text;
  unsigned bits = 0;
  unsigned count = 0;
  for (const unsigned char byte : sum) {
    bits = (bits << 8U) | byte;
    for (count += 8; count >= 5; count -= 5)
      text += "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[(bits >> (count - 5)) & 31U];
  }
  return text;
}

std::string checksum_of_file(const std::string& path, const char* algorithm) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  if (!context || EVP_DigestInit(context.get(), EVP_get_digestbyname(algorithm)) != 1)
    fail(fmt::format("OpenSSL does not provide {}", algorithm), "Check its installation.");
  read_in_pieces(
      path, [&](std::string_view piece) { EVP_DigestUpdate(context.get(), piece.begin(), piece.size()); });
  std::array<unsigned char, EVP_MAX_MD_SIZE> sum{};
  unsigned size = 0;
  EVP_DigestFinal(context.get(), sum.data(), &size);
  std::string text;
  for (unsigned i = 0; i < size; ++i) text += fmt::format("{:02x}", sum.at(i));
  return text;
}

std::string random_hex(std::size_t bytes) {
  std::random_device random;
  std::string hex;
  while (hex.size() < 2 * bytes) hex += fmt::format("{:02x}", random() & 0xFFU);
  return hex;
}

}  // namespace wikicrawl
