#include "wikitext/lua/pattern.h"

#include "base/hash.h"
#include "base/strings.h"

namespace wikicrawl::wikitext {
namespace {

class PatternParser {
 public:
  explicit PatternParser(Pattern& pattern) : pattern_(pattern), source_(pattern.source) {}

  Pattern::Item next_item() {
    if (is_at_end()) return {Kind::Done};
    if (take("()")) return {Kind::Position};
    if (take("(")) return {Kind::OpenCapture};
    if (take(")")) return {Kind::CloseCapture};
    if (at_ + 1 == source_.size() && take("$")) return {Kind::EndOfText};
    if (take("%b")) return balanced();
    if (take("%f")) return take("[") ? set(Kind::Frontier) : malformed("missing '[' after '%f' in pattern");
    if (source_[at_] == '%' && at_ + 1 < source_.size() && is_digit(source_[at_ + 1])) {
      ++at_;
      return {.kind = Kind::BackReference, .value = next_unit() - '1'};
    }
    Pattern::Item item = single();
    if (!is_at_end() && has(std::string_view("*+-?"), source_[at_])) item.repeat = source_[at_++];
    return item;
  }

 private:
  using Kind = Pattern::Item::Kind;

  [[nodiscard]] bool is_at_end() const { return at_ >= source_.size(); }
  char32_t next_unit() { return read_unit(source_, at_, pattern_.unit); }

  bool take(std::string_view text) {
    const bool is_next = source_.substr(at_).starts_with(text);
    if (is_next) at_ += text.size();
    return is_next;
  }

  Pattern::Item malformed(const char* error) {
    pattern_.error = error;
    return {Kind::Malformed};
  }

  Pattern::Item single() {
    if (take(".")) return {Kind::Any};
    if (take("[")) return set(Kind::Set);
    if (take("%")) {
      if (is_at_end()) return malformed("malformed pattern (ends with '%')");
      if (is_alpha(source_[at_])) return add_set(Kind::Set, source_.substr(at_++ - 1, 2));
    }
    return {.kind = Kind::Character, .value = next_unit()};
  }

  Pattern::Item balanced() {
    const char32_t opening = is_at_end() ? 0 : next_unit();
    if (is_at_end()) return malformed("unbalanced pattern");
    return {.kind = Kind::Balanced, .value = opening, .closing = next_unit()};
  }

  /// Reads a set from behind its opening bracket.
  Pattern::Item set(Kind kind) {
    const std::size_t start = at_;
    take("^");
    do {  // The first member may be a bracket.
      at_ += !is_at_end() && source_[at_] == '%' ? 2 : 1;
      if (is_at_end()) return malformed("malformed pattern (missing ']')");
    } while (source_[at_] != ']');
    return add_set(kind, source_.substr(start, at_++ - start));
  }

  Pattern::Item add_set(Kind kind, std::string_view members) {
    pattern_.sets.emplace_back(members, pattern_.unit);
    return {.kind = kind, .value = static_cast<char32_t>(pattern_.sets.size() - 1)};
  }

  Pattern& pattern_;
  const std::string_view source_;
  std::size_t at_ = 0;
};

std::bitset<256> first_bytes_of(const Pattern& pattern) {
  using Kind = Pattern::Item::Kind;
  std::bitset<256> bytes;
  for (const Pattern::Item& item : pattern.items) {
    if (item.kind == Kind::OpenCapture || item.kind == Kind::CloseCapture || item.kind == Kind::Position)
      continue;
    if (item.kind == Kind::Set || item.kind == Kind::Frontier) {
      bytes |= pattern.sets[item.value].first_bytes();
    } else if (item.kind == Kind::Character || item.kind == Kind::Balanced) {
      std::string encoded;
      append_code_point(encoded, item.value);
      bytes[pattern.unit == TextUnit::Byte ? item.value : static_cast<unsigned char>(encoded[0])] = true;
    } else if (item.kind != Kind::EndOfText) {
      return bytes.set();
    }
    if (item.repeat == 0 || item.repeat == '+') break;
  }
  return bytes;
}

}  // namespace

Pattern::Pattern(std::string_view own_source, TextUnit own_unit) : source(own_source), unit(own_unit) {
  PatternParser parser(*this);
  items.reserve(std::min<std::size_t>(source.size() + 1, 32));
  do {
    items.push_back(parser.next_item());
  } while (items.back().kind != Item::Kind::Done && items.back().kind != Item::Kind::Malformed);
  first_bytes = first_bytes_of(*this);
  if (first_bytes.count() != 1) return;
  std::size_t byte = 0;
  while (!first_bytes[byte]) ++byte;
  only_first_byte = static_cast<char>(byte);
}

std::shared_ptr<const Pattern> PatternCache::compile(std::string_view source, TextUnit unit) {
  constexpr std::size_t kMostSourceBytes = 1 << 20;
  auto& kept = patterns_[(hash64(source) + static_cast<std::size_t>(unit)) % patterns_.size()];
  if (kept && kept->unit == unit && kept->source == source) return kept;
  if (unit == TextUnit::CodePoint && !is_valid_utf8(source)) return nullptr;
  source_bytes_ += source.size() - (kept ? kept->source.size() : 0);
  if (source_bytes_ > kMostSourceBytes) {
    patterns_.fill(nullptr);
    source_bytes_ = source.size();
  }
  return kept = std::make_shared<const Pattern>(source, unit);
}

}  // namespace wikicrawl::wikitext
