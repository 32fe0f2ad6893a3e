#include "importing/byte_source.h"

#include <lzma.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <optional>
#include <vector>

#include "base/compression.h"
#include "base/error.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kPiece = 256 << 10;
/// A decoder's window may take 2 GiB, because wikiteam3 compresses its dumps with `zstd --long=31`.
constexpr int kMaxWindowLog = 31;

/// The result of one call to a decoder, which writes at most kPiece bytes.
struct Step {
  std::size_t read = 0;
  std::size_t written = 0;
  bool stream_ended = false;
  bool damaged = false;
};

class Gzip {
 public:
  static constexpr const char* kName = "gzip";
  Gzip() { inflateInit2(&stream_, MAX_WBITS + 16); }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;
  ~Gzip() { inflateEnd(&stream_); }

  Step step(std::string_view input, char* output) {
    stream_.next_in = reinterpret_cast<const Bytef*>(input.begin());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(output);
    stream_.avail_out = kPiece;
    const int code = inflate(&stream_, Z_NO_FLUSH);
    return {input.size() - stream_.avail_in, kPiece - stream_.avail_out, code == Z_STREAM_END,
            code < 0 && code != Z_BUF_ERROR};
  }

 private:
  z_stream stream_{};
};

class Zstd {
 public:
  static constexpr const char* kName = "zstd";
  explicit Zstd(const std::shared_ptr<ZSTD_DDict>& dictionary) {
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, kMaxWindowLog);
    ZSTD_DCtx_refDDict(context_.get(), dictionary.get());
  }

  Step step(std::string_view input, char* output) {
    ZSTD_inBuffer in{input.begin(), input.size(), 0};
    ZSTD_outBuffer out{output, kPiece, 0};
    const std::size_t code = ZSTD_decompressStream(context_.get(), &out, &in);
    return {in.pos, out.pos, code == 0, ZSTD_isError(code) != 0};
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

class Xz {
 public:
  static constexpr const char* kName = "xz";
  Xz() {
    if (lzma_stream_decoder(&stream_, std::uint64_t{1} << kMaxWindowLog, 0) != LZMA_OK)
      throw std::bad_alloc();
  }
  Xz(const Xz&) = delete;
  Xz& operator=(const Xz&) = delete;
  ~Xz() { lzma_end(&stream_); }

  Step step(std::string_view input, char* output) {
    stream_.next_in = reinterpret_cast<const std::uint8_t*>(input.begin());
    stream_.avail_in = input.size();
    stream_.next_out = reinterpret_cast<std::uint8_t*>(output);
    stream_.avail_out = kPiece;
    const lzma_ret code = lzma_code(&stream_, LZMA_RUN);
    return {input.size() - stream_.avail_in, kPiece - stream_.avail_out, code == LZMA_STREAM_END,
            code != LZMA_OK && code != LZMA_STREAM_END && code != LZMA_BUF_ERROR};
  }

 private:
  lzma_stream stream_{};
};

template <typename Decoder>
Step append_step(Decoder& decoder, std::string_view input, std::string& bytes) {
  thread_local std::vector<char> piece(kPiece);
  const Step step = decoder.step(input, piece.data());
  bytes.append(piece.data(), step.written);
  return step;
}

/// Each stream gets a new decoder, which is made from the settings.
template <typename Decoder, typename... Settings>
class DecodingSource final : public ByteSource {
 public:
  explicit DecodingSource(ByteBuffer input, Settings... settings)
      : input_(std::move(input)), settings_(std::move(settings)...) {}

  bool read(std::string& bytes) override {
    if (damaged_) fail_input(fmt::format("its {} data is damaged", Decoder::kName));
    const bool has_input = input_.want(1);
    if (!has_input && !decoder_) return false;
    if (!decoder_) std::apply([&](const Settings&... settings) { decoder_.emplace(settings...); }, settings_);
    const Step step = append_step(*decoder_, input_.view(), bytes);
    input_.take(step.read);
    damaged_ = step.damaged;
    if (step.stream_ended) decoder_.reset();
    if (!has_input && step.written == 0 && !step.stream_ended)
      fail_input(fmt::format("its {} data is cut short", Decoder::kName));
    return true;
  }

 private:
  ByteBuffer input_;
  std::tuple<Settings...> settings_;
  std::optional<Decoder> decoder_;  ///< Empty between two streams.
  bool damaged_ = false;
};

/// Takes the skippable frame with a dictionary, perhaps compressed, that a .warc.zst may start with. Null
/// without one.
std::shared_ptr<ZSTD_DDict> take_dictionary(ByteBuffer& input) {
  constexpr std::size_t kHeader = 8;
  constexpr std::size_t kLargest = 64 << 20;
  if (!input.want(kHeader) || !input.view().starts_with("\x5d\x2a\x4d\x18")) return nullptr;
  std::size_t size = 0;
  for (std::size_t i = kHeader; i > 4; --i)
    size = (size << 8U) | static_cast<unsigned char>(input.view()[i - 1]);
  if (size > kLargest || !input.want(kHeader + size))
    fail_input(fmt::format("its zstd dictionary is cut, or over {} MiB", kLargest >> 20U));
  Inflated dictionary{Inflated::Status::Ok, std::string(input.view().substr(kHeader, size))};
  input.take(kHeader + size);
  if (dictionary.bytes.starts_with("\x28\xb5\x2f\xfd")) dictionary = unzstd(dictionary.bytes, kLargest);
  if (dictionary.status != Inflated::Status::Ok) fail_input("its zstd dictionary is damaged");
  return {ZSTD_createDDict(dictionary.bytes.data(), dictionary.bytes.size()), ZSTD_freeDDict};
}

}  // namespace

bool ByteBuffer::want(std::size_t size) {
  while (view().size() < size) {
    bytes_.erase(0, std::exchange(taken_, 0));
    if (!source_->read(bytes_)) return false;
  }
  return true;
}

std::size_t ByteBuffer::find(std::string_view text, std::size_t limit) {
  for (std::size_t from = 0;;) {
    const std::size_t at = view().find(text, from);
    if (at != std::string_view::npos) return at <= limit ? at : std::string_view::npos;
    from = view().size() - std::min(view().size(), text.size());
    if (view().size() > limit || !want(view().size() + 1)) return std::string_view::npos;
  }
}

void ByteBuffer::take(std::size_t size) {
  taken_ += size;
  position_ += size;
}

std::unique_ptr<ByteSource> gzip_source(ByteBuffer input) {
  return std::make_unique<DecodingSource<Gzip>>(std::move(input));
}
std::unique_ptr<ByteSource> zstd_source(ByteBuffer input) {
  auto dictionary = take_dictionary(input);
  return std::make_unique<DecodingSource<Zstd, decltype(dictionary)>>(std::move(input), dictionary);
}
std::unique_ptr<ByteSource> xz_source(ByteBuffer input) {
  return std::make_unique<DecodingSource<Xz>>(std::move(input));
}

}  // namespace wikicrawl
