#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Stores hold these values, so the algorithm (XXH3) and the byte order must never change.
namespace wikicrawl {

std::uint64_t hash64(std::string_view bytes);
/// Returns a hash of two numbers in this order.
std::uint64_t combine_hashes(std::uint64_t first, std::uint64_t second);
/// Returns a hash of 16 bytes, which is wide enough to identify its input without checking for collisions.
std::string digest(std::string_view bytes);

/// The same digest as two numbers, for use in memory.
struct Hash128 {
  struct Hasher {
    std::size_t operator()(const Hash128& hash) const noexcept { return hash.low; }
  };

  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Hash128&) const = default;
};
Hash128 hash128(std::string_view bytes);

std::string base64(std::string_view bytes);

/// Returns the digest format of WARC files.
std::string sha1_base32(std::string_view bytes);
/// Returns the MD5 sum, by which MediaWiki names the folders of files.
std::string md5_hex(std::string_view bytes);
/// Returns a file's checksum in hexadecimal, as sha256sum prints it. `algorithm` is OpenSSL's name, such as
/// "sha256".
std::string checksum_of_file(const std::string& path, const char* algorithm);

/// Returns that many random bytes in hexadecimal, fit for a secret.
std::string random_hex(std::size_t bytes);

}  // namespace wikicrawl
