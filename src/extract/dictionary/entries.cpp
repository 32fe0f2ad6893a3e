#include "extract/dictionary/entries.h"

#include "extract/dictionary/glosses.h"
#include "extract/dictionary/inflection.h"
#include "extract/dictionary/limits.h"
#include "extract/dictionary/outline.h"
#include "extract/dictionary/pronunciation.h"
#include "extract/dictionary/senses.h"
#include "extract/dictionary/spelling.h"
#include "extract/page_text.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

/// "cmn-Hani" is the language "cmn" in some script, but "gem-pro" is a language of its own.
std::string without_script(std::string_view tag) {
  Strings kept;
  const std::string normal = normalise_language_tag(tag);
  for (const std::string_view part : tokens(normal, "-")) {
    if (kept.empty() || part.size() != 4) kept.emplace_back(part);
  }
  return join(kept, "-");
}

/// Walks a page's sections, and gives each block to the entry that it belongs to.
class EntryReader {
 public:
  EntryReader(const Edition& edition, const PageContent& page) : edition_(edition), page_(page) {}

  std::vector<DictionaryEntry> read(const Node& content) && {
    for (const Section& section : read_outline(content, edition_)) read_section(section);
    end_language();
    return std::move(entries_);
  }

 private:
  struct Draft {
    DictionaryEntry entry;
    FormKind kind = FormKind::None;
    int level = 0;
    Strings labels;        ///< From the headword line; they apply to every sense.
    bool certain = false;  ///< Has dictionary markup, not just a heading such as "Noun".
  };

  void read_section(const Section& section) {
    if (has(edition_.values("language-levels"), std::to_string(section.level))) {
      begin_language(section);
    }
    if (language_.empty()) return;
    std::erase_if(pronunciations_, [&](const auto& above) {
      return above.first > section.level && section.level < Section::kFieldLevel;
    });

    const SectionRole role = edition_.role_of(section.title);
    if (role == SectionRole::Pronunciation) {
      read_pronunciation(section);
    } else if (role == SectionRole::Grammar) {
      read_grammar(section);
    } else if (role == SectionRole::Unknown && begin_entry_at(section)) {
      read_own_blocks(section);
    } else if (role == SectionRole::Unknown && section.level <= 2 && edition_.flag("bare-forms")) {
      read_bare_forms(section.blocks);
    } else if (!drafts_.empty()) {
      for (const Node* block : section.blocks) {
        if (role == SectionRole::Senses) add_senses(*block);
        if (role == SectionRole::Inflection && block->is(Tag::Table))
          read_table_forms(*block, edition_, drafts_.back().entry);
      }
    }
  }

  void begin_language(const Section& section) {
    end_language();
    language_ = section.title;
    language_is_certain_ = false;
    if (edition_.flag("language-in-brackets")) {
      const std::string lead = page_.title + " (";
      const std::size_t open = language_.starts_with(lead) ? lead.size() - 2 : language_.rfind(" (");
      language_is_certain_ = open != std::string::npos && language_.ends_with(')');
      language_ = language_is_certain_ ? language_.substr(open + 2, language_.size() - open - 3) : "";
    }
    const Node* mark = edition_.selectors("language-mark").find_in(*section.heading);
    language_code_ = mark != nullptr && mark->id() != "conv" ? normalise_language_tag(mark->id()) : "";
    language_is_certain_ |= mark != nullptr;
    if (language_code_.empty()) language_code_ = edition_.language_code_of(language_);
  }

  void end_language() {
    for (Draft& draft : drafts_) {
      DictionaryEntry& entry = draft.entry;
      if (entry.lang_code.empty()) entry.lang_code = language_code_;
      const bool likely = !entry.lang_code.empty() && !entry.senses.empty();
      if (entry.word.empty() || !(draft.certain || language_is_certain_ || likely)) continue;
      kSensesOnAPage.check(senses_ += entry.senses.size());
      for (WordSense& sense : entry.senses) {
        for (const std::string& label : draft.labels) kLabelsOfASense.add_once(sense.labels, label);
      }
      conclude_entry(entry, draft.kind, edition_);
      entries_.push_back(std::move(entry));
    }
    drafts_.clear();
    pronunciations_.clear();
  }

  Draft& begin_entry(const PartOfSpeech& pos, int level) {
    Draft& draft = drafts_.emplace_back();
    kEntriesOnAPage.check(entries_.size() + drafts_.size());
    draft.entry.word = word_of_title(page_.title, "", edition_);
    draft.entry.url = page_.url;
    draft.entry.lang = language_;
    draft.entry.lang_code = language_code_;
    draft.entry.pos = pos.name;
    draft.kind = pos.form;
    draft.level = level;
    if (!pronunciations_.empty()) pronounce(draft.entry, pronunciations_.back().second);
    return draft;
  }

  bool begin_entry_at(const Section& section) {
    if (section.level <= 2 || section.level == Section::kFieldLevel ||
        has(edition_.values("section"), "grammar"))
      return false;
    std::optional<PartOfSpeech> pos = edition_.part_of_speech(section.title);
    if (!pos && edition_.selectors("pos-mark").find_in(*section.heading) != nullptr) pos = {"other"};
    // An unknown heading still starts an entry if a headword follows it.
    if (!pos && edition_.flag("labels-are-english") &&
        std::ranges::any_of(section.blocks, [&](const Node* block) {
          return block->is(Tag::P) && edition_.selectors("headword").find_in(*block) != nullptr;
        })) {
      pos = {replace_all(fold_case(section.title), " ", "-")};
    }
    if (pos) begin_entry(*pos, section.level);
    return pos.has_value();
  }

  void read_own_blocks(const Section& section) {
    Draft& draft = drafts_.back();
    for (const Node* block : section.blocks) {
      const bool listed_headword =
          block->is(Tag::Ul) && edition_.selectors("headword").find_in(*block) != nullptr;
      if (block->is(Tag::P) || listed_headword) read_headword_line(*block, draft);
      if (block->is(Tag::Ul) && draft.entry.senses.empty()) read_ipa(*block, edition_, draft.entry);
      if (!edition_.flag("senses-have-a-section")) add_senses(*block);
    }
    read_form_tables(section, draft);
  }

  void read_form_tables(const Section& section, Draft& draft) const {
    if (draft.kind != FormKind::None) return;  // An inflected form's table belongs to its lemma.
    for (const Node* block : section.blocks) {
      if (edition_.selectors("form-table").matches(*block)) read_table_forms(*block, edition_, draft.entry);
    }
  }

  void read_headword_line(const Node& line, Draft& draft) const {
    DictionaryEntry& entry = draft.entry;
    const Node* marked = edition_.selectors("headword").find_in(line);
    const Node* headword = marked != nullptr ? marked : line.find_if([](const Node& node) {
      return node.is(Tag::B) || node.is(Tag::Strong);
    });
    if (headword == nullptr || (marked == nullptr && !entry.senses.empty())) return;
    const std::string shown = read_line(*headword);
    if (entry.word.empty()) entry.word = word_of_title(page_.title, shown, edition_);
    draft.certain |= marked != nullptr || has_same_letters(shown, entry.word);
    if (std::string code = without_script(headword->attribute("lang")); !code.empty())
      entry.lang_code = std::move(code);

    read_ipa(line, edition_, entry);
    read_headword_forms(line, edition_, entry);
    // Labels come last on the line: "colour (plural colours) (British spelling)".
    const std::string text = read_line(line);
    const std::size_t open = text.rfind(" (");
    if (open == std::string::npos || !text.ends_with(')')) return;
    const std::string_view list = std::string_view(text).substr(open + 2, text.size() - open - 3);
    const auto is_that_list = [&](const Node& node) {
      return edition_.selectors("label-marks").matches(node) && read_line(node) == list;
    };
    // Labels after a transcription describe the transcription, and starred ones are a footnote to a form.
    const bool of_the_word = edition_.flag("labels-are-english")
                                 ? line.find_if(is_that_list) != nullptr && !list.starts_with('*')
                                 : !text.substr(0, open).ends_with('\\');
    if (of_the_word) draft.labels = read_labels(list, edition_);
  }

  void add_senses(const Node& block) {
    const std::string list = block.is(Tag::Dd) ? "dl" : ascii_lower(block.raw());
    if (has(edition_.values("senses-in"), list))
      read_senses(block, edition_, drafts_.back().kind, drafts_.back().entry);
  }

  /// A section whose paragraphs name the part of speech.
  void read_grammar(const Section& section) {
    const std::size_t first = drafts_.size();
    for (const Node* block : section.blocks) {
      const bool awaits_senses = drafts_.size() > first && drafts_.back().entry.senses.empty();
      if (block->is(Tag::P) && !awaits_senses) {
        const std::string lines = read_lines(*block);
        for (const std::string_view line : tokens(lines, "\n")) {
          if (const auto pos = edition_.part_of_speech(line)) {
            begin_entry(*pos, section.level).certain = true;
            break;
          }
        }
      } else if (drafts_.size() > first && !edition_.flag("senses-have-a-section")) {
        add_senses(*block);
      }
    }
    if (drafts_.size() == first) read_bare_forms(section.blocks);
    // Start an entry anyway, or the senses that follow would be added to the previous one.
    if (drafts_.size() == first && edition_.flag("senses-have-a-section"))
      begin_entry({"other"}, section.level).certain = true;
    if (drafts_.size() > first) read_form_tables(section, drafts_[first]);
  }

  /// List items such as "form of the genitive of the noun X", with no heading of their own.
  void read_bare_forms(const std::vector<const Node*>& blocks) {
    for (const Node* block : blocks) {
      for (const Node& item : block->children()) {
        if (!item.is(Tag::Li) || !edition_.starts_with_any("bare-forms", read_line(item))) continue;
        Draft& draft = begin_entry({"other", FormKind::Inflection}, Section::kFieldLevel);
        read_senses(item, edition_, FormKind::Inflection, draft.entry);
      }
    }
  }

  void pronounce(DictionaryEntry& entry, const std::vector<const Node*>& blocks) {
    kSharedPronunciationBytes.check(pronunciation_bytes_ += 10);  // An empty section takes time too.
    for (const Node* block : blocks) {
      kSharedPronunciationBytes.check(pronunciation_bytes_ += block->source_size());
      read_ipa(*block, edition_, entry);
    }
  }

  void read_pronunciation(const Section& section) {
    if (edition_.flag("pronunciation-follows")) {
      for (Draft& draft : drafts_) {
        if (draft.entry.ipa.empty()) pronounce(draft.entry, section.blocks);
      }
    } else if (!drafts_.empty() && section.level > drafts_.back().level) {
      drafts_.back().entry.ipa.clear();
      pronounce(drafts_.back().entry, section.blocks);
    } else {
      std::erase_if(pronunciations_, [&](const auto& above) { return above.first == section.level; });
      pronunciations_.emplace_back(section.level, section.blocks);
    }
  }

  const Edition& edition_;
  const PageContent& page_;
  std::vector<DictionaryEntry> entries_;
  std::size_t senses_ = 0;
  std::size_t pronunciation_bytes_ = 0;

  // Of the language section that is being read.
  std::string language_;
  std::string language_code_;
  bool language_is_certain_ = false;
  std::vector<Draft> drafts_;
  /// By heading level, the pronunciations that apply to the entries that follow.
  std::vector<std::pair<int, std::vector<const Node*>>> pronunciations_;
};

std::size_t fit_of(const DictionaryPage& page) {
  std::size_t fit = 0;
  for (const DictionaryEntry& entry : page.entries)
    fit += (entry.lang_code.empty() ? 1 : 3) + (entry.pos == "other" ? 0 : 1);
  return fit;
}

}  // namespace

DictionaryPage read_entries(const Node& content, const PageContent& page) {
  DictionaryPage best;
  const Edition* own = Edition::of_language(page.lang);
  if (own != nullptr) best = {EntryReader(*own, page).read(content), own->code()};
  if (!best.entries.empty() || !(page.lang.empty() || page.lang == "en")) return best;

  // An edition can match only if some heading names a language in that edition's style.
  Strings headings;
  for (const Node& node : content.descendants()) {
    if (node.is(Tag::H1) || node.is(Tag::H2)) headings.push_back(read_line(node));
  }
  if (own != nullptr)
    std::erase_if(headings,
                  [&](const std::string& heading) { return !own->language_code_of(heading).empty(); });
  for (const Edition& edition : Edition::all()) {
    const auto names_language = [&](const std::string& heading) {
      return heading.starts_with(page.title + " (") || !edition.language_code_of(heading).empty();
    };
    if (&edition == own || (own != nullptr && std::ranges::none_of(headings, names_language))) continue;
    DictionaryPage candidate{EntryReader(edition, page).read(content), edition.code()};
    if (fit_of(candidate) > fit_of(best)) best = std::move(candidate);
  }
  return best;
}

}  // namespace wikicrawl
