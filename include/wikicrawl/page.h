#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Plain values, all text in UTF-8 and NFC. Later releases add fields only at the end of a struct.
namespace wikicrawl {

/// One article.
struct Page {
  std::string url;
  std::string title;
  std::string description;
  std::string lang;  ///< The language that the page is written in; empty if it does not say.
  int namespace_id = 0;
  std::optional<std::int64_t> revision;
  std::optional<std::int64_t> fetched_at;  ///< Seconds since 1970, UTC.
  std::string source;  ///< "crawl", "dump", "enterprise", "warc", or "file" from extract().
  std::vector<std::string> categories;
  std::string text;                         ///< Paragraphs, one a line.
  std::optional<std::string> duplicate_of;  ///< The representative URL of all pages with this text.
  std::string licence;                      ///< URL of the licence that the page names, or empty.
};

struct Sense {
  std::string gloss;
  std::vector<std::string> labels;   ///< In English, whatever the edition.
  std::vector<std::string> form_of;  ///< The words that it is an inflection or a variant of.
  bool inflected = false;
};

/// An inflected form with labels of its own, such as an obsolete plural of a current word.
struct LabelledForm {
  std::string form;
  std::vector<std::string> labels;
};

/// One part-of-speech section of a dictionary page.
struct Entry {
  std::string word;
  std::string lang;       ///< The language's name as the page gives it.
  std::string lang_code;  ///< Empty if unknown.
  std::string pos;
  bool lemma = true;
  std::vector<std::string> form_of;
  std::vector<Sense> senses;
  std::vector<std::string> ipa;
  std::vector<std::string> forms;
  std::string url;
  std::vector<LabelledForm> labelled_forms;  ///< Some of `forms`.
};

}  // namespace wikicrawl
