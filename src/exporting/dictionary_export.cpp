#include "exporting/dictionary_export.h"

#include "base/sorter.h"
#include "corpus/dictionary.h"
#include "exporting/kaikki.h"
#include "exporting/records.h"
#include "text/word_breaker.h"

namespace wikicrawl {

namespace {

/// Joins cells with tabs. A line break or a tab within a cell is replaced, as it would start another.
std::string tsv_line(std::initializer_list<std::string_view> cells) {
  std::string line;
  for (const std::string_view cell : cells)
    line.append(replace_all(replace_all(cell, "\t", " "), "\n", " ")).append("\t");
  line.pop_back();
  return line;
}

/// Writes the sorted lines, each once, and returns their number.
std::uint64_t write_lines(const Sorter& lines, Output& output) {
  std::uint64_t count = 0;
  std::string last;
  lines.for_each([&](std::string_view line, std::string_view /*value*/) {
    if (count > 0 && line == last) return;
    output.write_line(last = line);
    ++count;
  });
  return count;
}

std::uint64_t checked(std::uint64_t count, const LanguageChoice& language, std::string_view flag = "--lang") {
  if (count == 0 && !language.is_known()) language.reject(flag, {});
  return count;
}

}  // namespace

std::uint64_t export_entries(const Snapshot& snapshot, EntryOptions::Format format,
                             const LanguageChoice& language, const EntryFilter& keep, Output& output) {
  std::uint64_t count = 0;
  Dictionary(snapshot).for_each_entry(language, [&](Entry& entry) {
    if (!keep(entry)) return;
    output.write_line(
        (format == EntryOptions::Format::Kaikki ? kaikki_json(entry) : entry_json(entry)).compact());
    ++count;
  });
  return checked(count, language);
}

std::uint64_t export_forms(const Snapshot& snapshot, const LanguageChoice& language, Output& output) {
  // A key ends in where its tags are from, so a lemma's own come first.
  constexpr char kFromLemma = '1';
  constexpr char kFromForm = '2';
  Sorter by_form;
  Dictionary(snapshot).for_each_entry(language, [&](const Entry& entry) {
    for (const Inflection& each : entry.inflections)
      by_form.add(tsv_line({entry.word, each.form, entry.lang_code, {&kFromLemma, 1}}), join(each.tags, " "));
    for (const Sense& sense : entry.senses) {
      for (const std::string& lemma : sense.inflected ? sense.form_of : Strings{})
        by_form.add(tsv_line({lemma, entry.word, entry.lang_code, {&kFromForm, 1}}), join(sense.tags, " "));
    }
  });
  Sorter lines;
  std::string listed;
  by_form.for_each([&](std::string_view key, std::string_view tags) {
    const std::string_view form = key.substr(0, key.size() - 1);
    if (key.back() == kFromLemma) listed = form;
    const auto cells = split(key, '\t');
    if (key.back() == kFromLemma || listed != form) lines.add(tsv_line({cells[0], cells[1], tags}), "");
  });
  return checked(write_lines(lines, output), language);
}

std::uint64_t export_translations(const Snapshot& snapshot, const LanguageChoice& from,
                                  const LanguageChoice& to, Output& output) {
  Sorter lines;
  const Dictionary dictionary(snapshot);
  for (const bool is_backwards : {false, true}) {
    dictionary.for_each_entry(is_backwards ? to : from, [&](const Entry& entry) {
      for (const Translation& each : entry.translations) {
        if (!(is_backwards ? from : to).includes(each.lang_code, each.lang)) continue;
        const std::string word = without_stress_marks(each.word, each.lang_code);
        lines.add(tsv_line({is_backwards ? word : entry.word, is_backwards ? entry.word : word, entry.pos,
                            each.sense}),
                  "");
      }
    });
  }
  return checked(checked(write_lines(lines, output), from), to, "--to");
}

}  // namespace wikicrawl
