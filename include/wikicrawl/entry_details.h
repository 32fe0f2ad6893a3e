#pragma once

#include <string>
#include <vector>

#include "wikicrawl/page.h"

// Tags have wiktextract's names, such as "genitive" and "first-person".
namespace wikicrawl {

struct Inflection {
  std::string form;
  std::vector<std::string> tags;
};

struct Pronunciation {
  std::string ipa;
  std::vector<std::string> accents;
};

struct Translation {
  std::string lang_code;  ///< Empty if unknown.
  std::string lang;
  std::string word;
  std::string sense;
};

struct Relation {
  std::string kind;  ///< synonym, antonym, hypernym, hyponym, derived, related or alternative.
  std::string word;
};

struct SenseDetails {
  std::vector<std::string> tags;
  std::vector<std::string> examples;
};

/// All that `wikicrawl export entries` writes. Entry itself keeps its layout, for programs that were compiled
/// with it.
struct DetailedEntry : Entry {
  std::vector<SenseDetails> sense_details;  ///< One for each of `senses`.
  std::vector<std::string> tags;
  std::vector<Inflection> inflections;
  std::vector<Pronunciation> pronunciations;
  std::vector<Translation> translations;
  std::vector<Relation> relations;
  std::string etymology;
  std::vector<std::string> hyphenation;
};

}  // namespace wikicrawl
