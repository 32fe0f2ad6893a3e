#include "extract/dictionary/entry_reader.h"

#include <deque>

#include "extract/dictionary/audio.h"
#include "extract/dictionary/entry_draft.h"
#include "extract/dictionary/glosses.h"
#include "extract/dictionary/headword_line.h"
#include "extract/dictionary/language_heading.h"
#include "extract/dictionary/limits.h"
#include "extract/dictionary/pronunciation.h"
#include "extract/dictionary/spelling.h"
#include "extract/line_text.h"
#include "text/unicode.h"

namespace wikicrawl {

namespace {

using html::Node;
using html::Tag;

class EntryReader {
 public:
  EntryReader(const Edition& edition, const PageIdentity& page) : edition_(edition), page_(page) {}

  DictionaryPage read(const Node& content) && {
    const std::vector<Section> sections = read_outline(content, edition_);
    for (const Section& section : std::span(sections).subspan(1)) {
      if (begin_language_at(section)) {
        read_language_section(section);
      } else if (!language_.name.empty()) {
        read_section(section);
      }
      if (!language_.name.empty() && !edition_.senses.soft_redirects.empty()) read_soft_redirects(section);
    }
    end_language();
    return std::move(result_);
  }

 private:
  /// A section that stands before the entries that it is for.
  struct Shared {
    const Section* section;
    SectionRole role;
    int level;  ///< A heading above this level ends it.
    std::string_view accent;
    bool is_used = false;
  };

  bool begin_language_at(const Section& section) {
    if (!has(edition_.languages.levels, section.level)) return false;
    SectionLanguage language = read_language_heading(section, page_.title, edition_);
    if (language.code.empty() && !language_.name.empty() && section.level > language_level_) return false;
    end_language();
    language_ = std::move(language);
    language_level_ = section.level;
    language_title_ = section.title;
    return true;
  }

  void read_language_section(const Section& section) {
    if (language_.name.empty()) return;
    if (edition_.pronunciation.is_under_language)
      shared_.push_back({&section, SectionRole::Pronunciation, section.level, ""});
    if (!edition_.senses.bare_forms.empty()) return read_bare_forms(section);
    if (!has_unlabelled_senses(section)) return;
    begin_entry({"other"}, section.level + 1).read_own_section(section);
  }

  void end_language() {
    if (drafts_.empty() && edition_.is_general() && !language_.code.empty())
      begin_entry({"other"}, language_level_).is_certain = true;
    const std::size_t earlier_entries = result_.entries.size();
    for (EntryDraft& draft : drafts_) {
      // No entry came after these, so they were for those before.
      for (const Shared& shared : shared_) {
        if (!shared.is_used && !draft.has(shared.role)) apply(shared, draft);
      }
      const bool is_likely =
          (!draft.entry.lang_code.empty() || page_.is_on_wiktionary) && !draft.entry.senses.empty();
      if (draft.entry.word.empty() || !(draft.is_certain || language_.is_certain || is_likely)) continue;
      kSensesOnAPage.check(senses_ += draft.entry.senses.size());
      result_.entries.push_back(std::move(draft).finish());
    }
    if (result_.entries.size() == earlier_entries && language_.code.empty() &&
        edition_.role_of(language_title_) == SectionRole::Unknown)
      note_unknown(result_.unknown_parts.headings, language_title_);
    drafts_.clear();
    shared_.clear();
    lacking_.clear();
    open_ = nullptr;
    parent_ = nullptr;
  }

  void read_section(const Section& section) {
    SectionRole role = edition_.role_of(section.title);
    if (parent_ != nullptr && section.level <= parent_->level) parent_ = nullptr;
    if (section.level < Section::kFieldLevel) {
      std::erase_if(shared_, [&](const Shared& shared) { return shared.level > section.level; });
      const bool starts_group = role == SectionRole::Etymology && !edition_.etymology.follows_entries;
      if (open_ != nullptr &&
          (section.level < open_->level || (starts_group && section.level == open_->level)))
        open_ = nullptr;
    }
    if (role == SectionRole::Grammar) return read_grammar(section);
    if (role == SectionRole::Unknown && begin_entry_at(section))
      return drafts_.back().read_own_section(section);
    if (role == SectionRole::Unknown && section.level <= 2 && !edition_.senses.bare_forms.empty())
      return read_bare_forms(section);
    if (role == SectionRole::Unknown) return read_unknown_section(section);
    parent_ = &section;
    if (role == SectionRole::Pronunciation || role == SectionRole::Etymology) {
      std::erase_if(shared_,
                    [&](const Shared& other) { return other.role == role && other.level == section.level; });
      share({&section, role, section.level, ""}, true);
    } else if (open_ == nullptr && (role == SectionRole::Relation || role == SectionRole::Hyphenation)) {
      shared_.push_back({&section, role, section.level, ""});
      kEntriesOnAPage.check(shared_.size());
    } else if (!drafts_.empty()) {
      drafts_.back().read_section(section, role);
    }
  }

  void read_unknown_section(const Section& section) {
    const SectionRole above = parent_ != nullptr ? edition_.role_of(parent_->title) : SectionRole::Unknown;
    // Under "Pronunciation", a heading names a region.
    if (above == SectionRole::Pronunciation)
      return share({&section, above, parent_->level, section.title}, false);
    if (above != SectionRole::Other) note_unknown(result_.unknown_parts.headings, section.title);
    if (!edition_.is_general() || open_ == nullptr) return;
    for (const Node* block : section.blocks) {
      if (open_->entry.senses.empty()) open_->add_senses(*block);
    }
  }

  /// Gives a pronunciation or an etymology to the entry that it is under, else to those before or after it.
  void share(const Shared& shared, bool is_new) {
    const bool follows = shared.role == SectionRole::Etymology ? edition_.etymology.follows_entries
                                                               : edition_.pronunciation.follows_entries;
    if (follows && !drafts_.empty()) {
      if (is_new) lacking_.clear();
      for (EntryDraft& draft : drafts_) {
        if (is_new && !draft.has(shared.role)) lacking_.push_back(&draft);
      }
      for (EntryDraft* draft : lacking_) apply(shared, *draft);
      for (EntryDraft& draft : drafts_) {
        if (shared.role != SectionRole::Pronunciation || has(lacking_, &draft)) continue;
        count_shared(*shared.section);
        read_audio(*shared.section, edition_, draft.entry);
      }
    } else if (open_ != nullptr && shared.level > open_->level) {
      if (is_new && shared.role == SectionRole::Pronunciation) {
        open_->entry.ipa.clear();
        open_->entry.pronunciations.clear();
        open_->entry.audio.clear();
      }
      apply(shared, *open_);
    } else {
      lacking_.clear();
      shared_.push_back(shared);
      kEntriesOnAPage.check(shared_.size());
    }
  }

  void count_shared(const Section& section) {
    constexpr std::size_t kBytesOfANode = 40;
    kSharedSectionBytes.check(shared_bytes_ += kBytesOfANode * (section.nodes.size() + 1));
    for (const Node* block : section.blocks) kSharedSectionBytes.check(shared_bytes_ += block->source_size());
  }

  void apply(const Shared& shared, EntryDraft& draft) {
    count_shared(*shared.section);
    draft.read_section(*shared.section, shared.role, shared.accent);
  }

  /// Reads a box such as "For definitions of 电话 – see 電話", which stands in the place of an entry.
  void read_soft_redirects(const Section& section) {
    constexpr std::size_t kLongestBox = 100'000;
    for (const Node* block : section.blocks) {
      if (!block->is(Tag::Table) || block->source_size() > kLongestBox ||
          !edition_.senses.soft_redirects.any_starts(block->text()))
        continue;
      const Node* link = block->find_if([&](const Node& node) {
        const std::string title = node.is(Tag::A) ? linked_title(node) : "";
        return !title.empty() && title != page_.title && !contains(title, ":") && title == read_line(node);
      });
      if (link == nullptr) continue;
      EntryDraft& draft = begin_entry({"other", FormKind::Variant}, section.level + 1);
      draft.is_certain = true;
      const std::string target = linked_title(*link);
      draft.entry.senses.push_back({.gloss = "Variant of " + target, .form_of = {target}});
    }
  }

  EntryDraft& begin_entry(const PartOfSpeech& pos, int level) {
    open_ = &drafts_.emplace_back(edition_,
                                  Entry{.word = word_of_title(page_.title, edition_),
                                        .lang = language_.name,
                                        .lang_code = language_.code,
                                        .pos = pos.name,
                                        .url = std::string(page_.url)},
                                  pos.form, level, result_.unknown_parts);
    kEntriesOnAPage.check(result_.entries.size() + drafts_.size());
    parent_ = nullptr;
    // Of several pronunciations, that of the innermost group counts.
    int innermost = 0;
    for (const Shared& shared : shared_) {
      if (shared.role == SectionRole::Pronunciation) innermost = std::max(innermost, shared.level);
    }
    for (Shared& shared : shared_) {
      if (shared.role != SectionRole::Pronunciation || shared.level == innermost) apply(shared, *open_);
      shared.is_used = true;
    }
    return *open_;
  }

  [[nodiscard]] bool has_headword_line(const Section& section, bool must_be_marked) const {
    return std::ranges::any_of(section.blocks, [&](const Node* block) {
      const Node* headword = block->is(Tag::P) ? find_headword(*block, edition_) : nullptr;
      return headword != nullptr &&
             (edition_.headword.mark.matches(*headword) ||
              (!must_be_marked && has_same_letters(read_line(*headword), page_.title)));
    });
  }

  /// Returns whether the section has numbered senses with no known heading above them.
  [[nodiscard]] bool has_unlabelled_senses(const Section& section) const {
    return page_.is_on_wiktionary && !language_.code.empty() &&
           (drafts_.empty() || has_headword_line(section, false)) &&
           std::ranges::any_of(section.blocks, [](const Node* block) { return is_numbered_list(*block); });
  }

  bool begin_entry_at(const Section& section) {
    if (section.level == Section::kFieldLevel || edition_.has_section(SectionRole::Grammar)) return false;
    std::optional<PartOfSpeech> pos = edition_.part_of_speech(section.title);
    const bool is_known = pos.has_value();
    if (!pos && edition_.headings.unknown_are_pos && has_headword_line(section, true))
      pos = {replace_all(fold_case(section.title), " ", "-")};
    if (!pos &&
        (edition_.headings.pos_mark.find_in(*section.heading) != nullptr || has_unlabelled_senses(section)))
      pos = {"other"};
    if (!pos) return false;
    if (!is_known) note_unknown(result_.unknown_parts.headings, section.title);
    EntryDraft& draft = begin_entry(*pos, section.level);
    if (edition_.headings.have_tags) read_word_tags(section.title, edition_, draft.entry);
    return true;
  }

  /// Reads a section whose paragraphs name the part of speech.
  void read_grammar(const Section& section) {
    const std::size_t first = drafts_.size();
    std::string syllables;
    for (const Node* block : section.blocks) {
      const bool awaits_senses = drafts_.size() > first && drafts_.back().entry.senses.empty();
      if (block->is(Tag::P) && !awaits_senses) {
        const std::string lines = read_lines(*block);
        for (const std::string_view line : tokens(lines, "\n")) {
          const auto pos = edition_.part_of_speech(line);
          if (!pos) syllables = line;
          if (!pos) continue;
          EntryDraft& draft = begin_entry(*pos, section.level);
          draft.is_certain = true;
          read_word_tags(before(before(line, ". "), " ("), edition_, draft.entry);
          read_hyphenation(syllables, draft.entry);
          read_forms_in_prose(lines, edition_, draft.entry, result_.unknown_parts);
          break;
        }
      } else if (block->is(Tag::P)) {
        read_forms_in_prose(read_lines(*block), edition_, drafts_.back().entry, result_.unknown_parts);
      } else if (drafts_.size() > first && !edition_.senses.have_a_section) {
        drafts_.back().add_senses(*block);
      }
    }
    if (drafts_.size() == first) read_bare_forms(section);
    // Start an entry anyway, or the senses that follow would be added to the previous one.
    if (drafts_.size() == first && edition_.senses.have_a_section)
      begin_entry({"other"}, section.level).is_certain = true;
    if (drafts_.size() > first) drafts_[first].read_form_tables(section);
  }

  /// Reads list items such as "form of the genitive of the noun X", with no heading of their own.
  void read_bare_forms(const Section& section) {
    for (const Node* block : section.blocks) {
      for (const Node& item : block->children()) {
        if (item.is(Tag::Li) && edition_.senses.bare_forms.any_starts(read_line(item)))
          begin_entry({"other", FormKind::Inflection}, Section::kFieldLevel).add_senses_from(item);
      }
    }
  }

  const Edition& edition_;
  const PageIdentity& page_;
  DictionaryPage result_;
  std::size_t senses_ = 0;
  std::size_t shared_bytes_ = 0;

  // Of the language section that is being read.
  SectionLanguage language_;
  std::string_view language_title_;
  int language_level_ = 0;
  std::deque<EntryDraft> drafts_;
  EntryDraft* open_ = nullptr;       ///< The entry that the current heading is under or beside.
  const Section* parent_ = nullptr;  ///< The known section that it is under.
  std::vector<Shared> shared_;
  std::vector<EntryDraft*> lacking_;  ///< The entries that the last section which follows them was for.
};

}  // namespace

DictionaryPage read_dictionary_page(const Node& content, const PageIdentity& page, const Edition& edition) {
  return EntryReader(edition, page).read(content);
}

}  // namespace wikicrawl
