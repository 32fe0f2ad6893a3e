#include <bzlib.h>

#include <atomic>
#include <bit>
#include <optional>

#include "base/error.h"
#include "base/parallel.h"
#include "importing/byte_source.h"

namespace wikicrawl {
namespace {

constexpr std::uint64_t kBlockMagic = 0x314159265359;
constexpr std::uint64_t kEndMagic = 0x177245385090;
constexpr std::size_t kMagicBits = 48;
constexpr std::size_t kChecksumBits = 32;
/// A block holds 900 kB, which even noise does not pack to more than this.
constexpr std::size_t kLongestBlock = 2 << 20;

/// Reads at most 56 bits. Those past the end read as zeros.
std::uint64_t bits_at(std::string_view bytes, std::size_t position, std::size_t count) {
  std::uint64_t word = 0;
  for (std::size_t i = position / 8; i < (position / 8) + 8; ++i)
    word = (word << 8U) | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
  return (word << (position % 8)) >> (64 - count);
}

/// Returns the position of the first magic number at or after a bit.
std::optional<std::size_t> find_magic(std::string_view bytes, std::size_t from) {
  // Whether a magic number can have these as its second and third byte.
  static const std::vector<char> may_match = [] {
    std::vector<char> table(1U << 16U);
    for (unsigned shift = 0; shift < 8; ++shift) {
      for (const std::uint64_t magic : {kBlockMagic, kEndMagic}) table[(magic >> (24 + shift)) & 0xFFFFU] = 1;
    }
    return table;
  }();
  for (std::size_t i = from / 8; i + 6 <= bytes.size(); ++i) {
    if (may_match[(static_cast<unsigned>(static_cast<unsigned char>(bytes[i + 1])) << 8U) |
                  static_cast<unsigned char>(bytes[i + 2])] == 0)
      continue;
    for (std::size_t position = std::max(from, 8 * i);
         position < 8 * (i + 1) && position + kMagicBits <= 8 * bytes.size(); ++position) {
      if (const std::uint64_t magic = bits_at(bytes, position, kMagicBits);
          magic == kBlockMagic || magic == kEndMagic)
        return position;
    }
  }
  return std::nullopt;
}

/// Wraps the block between two bits as a stream of its own.
std::string as_stream(std::string_view bytes, std::size_t begin, std::size_t end) {
  std::string stream = "BZh9";
  const std::size_t whole_bytes = (end - begin) / 8;
  stream.resize(4 + whole_bytes);
  const auto* source = reinterpret_cast<const unsigned char*>(bytes.begin()) + (begin / 8);
  for (std::size_t i = 0; i < whole_bytes; ++i)
    stream[4 + i] = static_cast<char>((source[i] << (begin % 8)) | (source[i + 1] >> (8 - (begin % 8))));
  std::uint64_t pending = 0;
  std::size_t pending_bits = 0;
  const auto append = [&](std::uint64_t value, std::size_t count) {
    pending = (pending << count) | value;
    for (pending_bits += count; pending_bits >= 8; pending_bits -= 8)
      stream += static_cast<char>(pending >> (pending_bits - 8));
  };
  if (const std::size_t rest = (end - begin) % 8) append(bits_at(bytes, end - rest, rest), rest);
  append(kEndMagic, kMagicBits);
  append(bits_at(bytes, begin + kMagicBits, kChecksumBits), kChecksumBits);
  append(0, 7);
  return stream;
}

/// Decompresses a stream. Nothing if it is damaged.
std::optional<std::string> decompress(std::string stream) {
  bz_stream decoder{};
  if (BZ2_bzDecompressInit(&decoder, 0, 0) != BZ_OK) throw std::bad_alloc();
  const std::unique_ptr<bz_stream, decltype(&BZ2_bzDecompressEnd)> owner(&decoder, BZ2_bzDecompressEnd);
  decoder.next_in = stream.data();
  decoder.avail_in = static_cast<unsigned>(stream.size());
  std::string bytes;
  int code = BZ_OK;
  while (code == BZ_OK && decoder.avail_out == 0) {
    const std::size_t filled = bytes.size();
    bytes.resize(std::max(2 * filled, 8 * stream.size()));
    decoder.next_out = bytes.data() + filled;
    decoder.avail_out = static_cast<unsigned>(bytes.size() - filled);
    code = BZ2_bzDecompress(&decoder);
  }
  bytes.resize(bytes.size() - decoder.avail_out);
  return code == BZ_STREAM_END ? std::optional(std::move(bytes)) : std::nullopt;
}

/// bzip2's blocks do not depend on each other, and each starts with a magic number, though at any bit. So
/// even a single stream is unpacked on all cores.
class Bzip2Source final : public ByteSource {
 public:
  explicit Bzip2Source(ByteBuffer input) : input_(std::move(input)) {}

  bool read(std::string& bytes) override {
    if (!input_.want(1) && !place_.is_in_stream) return false;
    const std::size_t window = worker_count() * (std::size_t{512} << 10U);
    const bool is_at_end = !input_.want(window + kLongestBlock);
    const std::string_view view = input_.view().substr(0, window + kLongestBlock);
    std::vector<Step> steps;
    for (Place place = place_; place.bit < 8 * window && steps.size() < 4096;) {
      std::optional<Step> step = next_step(view, place);
      if (!step) break;
      place = steps.emplace_back(std::move(*step)).after;
    }
    if (steps.empty()) {
      const bool is_cut =
          is_at_end && failures_ == 0 &&
          (view.size() < 14 || (place_.is_in_stream && bits_at(view, place_.bit, kMagicBits) == kBlockMagic));
      fail_input(fmt::format("its bzip2 data is {}", is_cut ? "cut short" : "damaged"));
    }
    unpack(view, steps);
    for (const Step& step : steps) {
      if (step.is_block && !step.bytes) {
        // The magic number that seemed to end the block may be part of its data.
        false_end_ = step.after.bit - step.begin;
        ++failures_;
        break;
      }
      if (step.bytes) bytes += *step.bytes;
      place_ = step.after;
      false_end_ = 0;
      failures_ = 0;
    }
    input_.take(place_.bit / 8);
    place_.bit %= 8;
    return true;
  }

 private:
  static constexpr int kMostFalseEnds = 2;

  struct Place {
    std::size_t bit = 0;
    bool is_in_stream = false;
    std::uint32_t checksum = 0;  ///< Of the stream's blocks so far.
  };

  /// A stream's header, a block or a stream's end.
  struct Step {
    Place after;
    bool is_block = false;
    std::size_t begin = 0;
    std::optional<std::string> bytes{};
  };

  [[nodiscard]] std::optional<Step> next_step(std::string_view view, const Place& place) const {
    if (!place.is_in_stream) {
      const bool has_header =
          view.substr(place.bit / 8).starts_with("BZh") && view.size() > (place.bit / 8) + 3;
      return has_header ? std::optional(Step{{place.bit + 32, true}}) : std::nullopt;
    }
    const std::size_t body = place.bit + kMagicBits + kChecksumBits;
    if (body > 8 * view.size()) return std::nullopt;
    const std::uint64_t magic = bits_at(view, place.bit, kMagicBits);
    const auto checksum = static_cast<std::uint32_t>(bits_at(view, place.bit + kMagicBits, kChecksumBits));
    if (magic == kEndMagic && checksum == place.checksum) return Step{{(body + 7) / 8 * 8}};
    const bool is_first = place.bit == place_.bit;
    const auto end = magic == kBlockMagic
                         ? find_magic(view.substr(0, (place.bit / 8) + kLongestBlock),
                                      std::max(body, is_first ? place.bit + false_end_ + 1 : 0))
                         : std::nullopt;
    if (!end || failures_ > kMostFalseEnds) return std::nullopt;
    return Step{{*end, true, std::rotl(place.checksum, 1) ^ checksum}, true, place.bit};
  }

  /// Decompresses the next blocks. A tiny block can unpack to 45 MB, so this stops early once there is
  /// enough.
  void unpack(std::string_view view, std::vector<Step>& steps) const {
    constexpr std::size_t kEnough = 32 << 20;
    if (failures_ > 0) steps.resize(1);
    std::atomic<std::size_t> size = 0;
    std::atomic<std::size_t> begun = 0;
    in_parallel(steps.size(), [&](std::size_t /*turn*/) {
      if (size >= kEnough) return;
      Step& step = steps[begun++];
      if (step.is_block) step.bytes = decompress(as_stream(view, step.begin, step.after.bit));
      size += step.bytes ? step.bytes->size() : 0;
    });
    steps.resize(begun);
  }

  ByteBuffer input_;
  Place place_;
  std::size_t false_end_ = 0;  ///< The length in bits at which the next block did not unpack.
  int failures_ = 0;
};

}  // namespace

std::unique_ptr<ByteSource> bzip2_source(ByteBuffer input) {
  return std::make_unique<Bzip2Source>(std::move(input));
}

}  // namespace wikicrawl
