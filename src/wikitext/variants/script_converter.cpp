#include "wikitext/variants/script_converter.h"

#include <SimpleConverter.hpp>
#include <filesystem>
#include <memory>
#include <mutex>

#include "base/error.h"
#include "base/files.h"
#include "text/unicode.h"
#include "wikitext/language.h"
#include "wikitext/variants/replacements.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

/// Returns the path of a configuration that is packaged with the program, or else its name, for OpenCC to
/// find.
std::string opencc_configuration(const std::string& name) {
  const auto packaged =
      std::filesystem::path(own_binary_path()).parent_path() / "../share/opencc" / (name + ".json");
  return std::filesystem::exists(packaged) ? packaged.string() : name + ".json";
}

class ChineseConverter final : public ScriptConverter {
 public:
  explicit ChineseConverter(const std::string& configuration) try
      : opencc_(opencc_configuration(configuration)) {
  } catch (const std::runtime_error& error) {
    fail(fmt::format("cannot load OpenCC's dictionaries: {}", error.what()), "Install its data files.");
  }

  [[nodiscard]] std::string convert(std::string_view text) const override {
    const std::string own(text);
    return all_ascii(text) || !is_valid_utf8(text) || has(text, '\0') ? own : opencc_.Convert(own);
  }

 private:
  opencc::SimpleConverter opencc_;
};

/// Returns whether the word is a numeral from I to MMMMCMXCIX.
bool is_roman_numeral(std::string_view word) {
  const std::size_t size = word.size();
  word.remove_prefix(std::min<std::size_t>(ByteSet("M").span(word), 4));
  for (const std::string_view signs : {"CDM", "XLC", "IVX"}) {
    if (word.size() > 1 && word[0] == signs[0] && has(signs.substr(1), word[1])) {
      word.remove_prefix(2);
      continue;
    }
    if (word.starts_with(signs[1])) word.remove_prefix(1);
    word.remove_prefix(std::min<std::size_t>(ByteSet(signs.substr(0, 1)).span(word), 3));
  }
  return size > 0 && word.empty();
}

class SerbianConverter final : public ScriptConverter {
 public:
  explicit SerbianConverter(bool to_latin) : to_latin_(to_latin) {
    for (const std::string_view pair : vocabulary_rows("alphabet").front()) {
      const std::string_view cyrillic = before(pair, "=");
      const std::string_view latin = after(pair, "=");
      const auto add = [&](std::string_view own, std::string_view other) {
        to_latin ? letters_.add(own, other) : letters_.add(other, own);
      };
      add(cyrillic, latin);
      add(capitalised(cyrillic), Language::upper_case(latin));
      add(capitalised(cyrillic), capitalised(latin));
    }
  }

  [[nodiscard]] std::string convert(std::string_view text) const override {
    std::string converted;
    while (!text.empty()) {
      std::size_t size = 0;
      while (size < text.size() && (is_alnum(text[size]) || !is_ascii(text[size]))) ++size;
      const std::string_view word = text.substr(0, std::max<std::size_t>(size, 1));
      converted += is_roman_numeral(word)
                       ? std::string(word)
                       : letters_.apply(word, [](std::string_view rest) { return std::string(rest); });
      text.remove_prefix(word.size());
    }
    return converted;
  }

  /// Returns whether a page is in this script, by the letters that other languages of each script seldom
  /// have.
  [[nodiscard]] bool is_written_in_it(std::string_view page) const override {
    std::int64_t latin_lead = 0;
    for (std::size_t offset = 0; offset < page.size();) {
      const char32_t letter = next_code_point(page, offset);
      if (has(std::u32string_view(U"šđčćžŠĐČĆŽ"), letter)) ++latin_lead;
      if (has(std::u32string_view(U"шђчћжШЂЧЋЖ"), letter)) --latin_lead;
    }
    return to_latin_ ? latin_lead > 0 : latin_lead < 0;
  }

 private:
  const bool to_latin_;
  Replacements letters_;
};

const TableRow* conversion_row(std::string_view variant) {
  const std::vector<TableRow>& rows = vocabulary_rows("conversion");
  const auto found = std::ranges::find(rows, variant, [](const TableRow& row) { return row[0]; });
  return found == rows.end() ? nullptr : &*found;
}

}  // namespace

const ScriptConverter* ScriptConverter::to(std::string_view variant) {
  static std::mutex mutex;
  static StringMap<std::unique_ptr<ScriptConverter>> by_method;
  const TableRow* row = conversion_row(variant);
  if (row == nullptr) return nullptr;
  const std::string method((*row)[1]);
  const std::scoped_lock lock(mutex);
  std::unique_ptr<ScriptConverter>& converter = by_method[method];
  if (!converter && (method == "latin" || method == "cyrillic"))
    converter = std::make_unique<SerbianConverter>(method == "latin");
  if (!converter) converter = std::make_unique<ChineseConverter>(method);
  return converter.get();
}

Strings convertible_variants(std::string_view language) {
  Strings variants;
  for (const TableRow& row : vocabulary_rows("conversion")) {
    if (language.empty() || before(row[0], "-") == language) variants.emplace_back(row[0]);
  }
  return variants;
}

Strings script_variants(std::string_view language) {
  Strings variants;
  for (const char* script : {"-hans", "-hant", "-cyrl", "-latn"}) {
    if (std::string variant = std::string(language) + script; conversion_row(variant) != nullptr)
      variants.push_back(std::move(variant));
  }
  return variants;
}

Strings variant_with_fallbacks(std::string_view variant) {
  Strings variants{std::string(variant)};
  if (const TableRow* row = conversion_row(variant))
    variants.insert(variants.end(), row->begin() + 2, row->end());
  return variants;
}

}  // namespace wikicrawl::wikitext
