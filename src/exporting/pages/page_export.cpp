#include "exporting/pages/page_export.h"

#include "base/parallel.h"
#include "corpus/page_keys.h"
#include "exporting/pages/corpus_pages.h"
#include "exporting/records.h"
#include "views/chunks.h"
#include "views/markdown/pieces.h"
#include "views/repeated_sentences.h"
#include "views/sentence_breakers.h"
#include "views/sentences.h"

namespace wikicrawl {
namespace {

using Needs = PageReader::Needs;

std::uint64_t write_each(const CorpusPages& pages, const WriteLines& write,
                         const PageReader::Work& lines_of) {
  return pages.read(lines_of, [&](const PageHead& /*head*/, std::string_view lines) {
    if (!lines.empty()) write(lines);
  });
}

std::uint64_t export_sentences(const Snapshot& snapshot, const PageOptions& options, CorpusOptions shape,
                               const WriteLines& write) {
  if (options.parts.empty()) shape.text.parts = Parts({"prose"});
  SentenceBreakers breakers(options.abbreviations, core_count());
  const CorpusPages pages(snapshot, std::move(shape), Needs::Blocks);
  const auto split = [&](PageView& page, unsigned thread, const std::function<void(std::string_view)>& take) {
    std::ranges::for_each(clean_sentences(page, breakers.get(page.article.page.lang, thread)), take);
  };
  const RepeatedSentences repeated =
      options.unique ? RepeatedSentences(pages.reader(), core_count(), split) : RepeatedSentences();
  return write_each(pages, write, [&](const PageHead& head, PageView& page, unsigned thread) {
    const std::vector<std::size_t> repeats = repeated.in_page(head.id);
    std::string lines;
    std::size_t place = 0;
    split(page, thread, [&](std::string_view sentence) {
      if (!std::ranges::binary_search(repeats, place++))
        lines.append(lines.empty() ? "" : "\n").append(sentence);
    });
    return lines;
  });
}

}  // namespace

std::uint64_t export_pages(const Snapshot& snapshot, const PageOptions& options, const WriteLines& write) {
  using Format = PageOptions::Format;
  CorpusOptions shape = corpus_options_of(options);
  shape.no_duplicates = options.format != Format::Jsonl;
  shape.with_sections = options.sections;
  shape.as_markdown = options.format == Format::Markdown;
  if (options.format == Format::Sentences) return export_sentences(snapshot, options, shape, write);
  const CorpusPages pages(snapshot, shape,
                          options.format == Format::Jsonl ? Needs::StoredBlocks : Needs::Text);
  if (options.format == Format::Jsonl) {
    const PageKeys keys(snapshot);
    return write_each(pages, write, [&](const PageHead& head, PageView& page, unsigned /*thread*/) {
      return pages.json_of(head, page,
                           [&](const Page& /*record*/, Json& json) { json.set("id", keys.key_of(head)); });
    });
  }
  return write_each(pages, write, [&](const PageHead& head, PageView& page, unsigned /*thread*/) {
    if (shape.as_markdown) return markdown::write_page(page, pages.style_for(head)) + "\n";
    const std::string text = std::move(page).take_text().page.text;
    if (text.empty()) return std::string();
    return (before(text, "\n") != head.title ? head.title + "\n" : "") + text + "\n";
  });
}

std::uint64_t export_chunks(const Snapshot& snapshot, const ChunkOptions& options, const WriteLines& write) {
  SentenceBreakers breakers(options.abbreviations, core_count());
  // Duplicates stay, as otherwise an edit or a rename of one page would change the chunks of another.
  const CorpusPages pages(snapshot, corpus_options_of(options), Needs::Blocks);
  const PageKeys keys(snapshot);
  std::uint64_t count = 0;
  const auto count_and_write = [&](std::string_view lines) {
    count += static_cast<std::uint64_t>(std::ranges::count(lines, '\n')) + 1;
    write(lines);
  };
  write_each(pages, count_and_write, [&](const PageHead& head, PageView& page, unsigned thread) {
    std::string lines;
    for (const Chunk& chunk : chunks_of(page, keys.key_of(head), options.max_words, pages.style_for(head),
                                        breakers.get(head.lang, thread)))
      lines.append(lines.empty() ? "" : "\n").append(chunk_json(chunk).compact());
    return lines;
  });
  return count;
}

}  // namespace wikicrawl
