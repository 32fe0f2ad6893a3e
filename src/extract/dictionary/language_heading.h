#pragma once

#include "extract/dictionary/outline.h"

namespace wikicrawl {

struct SectionLanguage {
  std::string name;  ///< Empty if the heading names none.
  std::string code;
  bool is_certain = false;  ///< It has a dictionary's markup.
};

/// From a heading such as "English", "Haus (Deutsch)" or "Νέα ελληνικά (el)".
SectionLanguage read_language_heading(const Section& section, std::string_view page_title,
                                      const Edition& edition);

/// "cmn-Hani" is the language "cmn" in some script, but "gem-pro" is a language of its own.
std::string language_in_tag(std::string_view tag);

}  // namespace wikicrawl
