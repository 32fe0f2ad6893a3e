#include "views/markdown/pieces.h"

#include "views/markdown/escape.h"
#include "views/markdown/table.h"

namespace wikicrawl::markdown {
namespace {

using Path = std::vector<const Container*>;

/// Returns the lists, items and quotations around a container, from the outermost.
Path path_to(const Structure& structure, std::uint32_t index) {
  Path path;
  for (; index != 0; index = structure.containers[index].parent) {
    if (structure.containers[index].kind <= Container::Kind::Item)
      path.push_back(&structure.containers[index]);
  }
  std::ranges::reverse(path);
  return path;
}

/// Returns what stands before a line. The containers from `opened` on begin with it.
std::string markers_of(std::span<const Container* const> path, std::size_t opened) {
  std::string markers;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (path[i]->kind == Container::Kind::Quote) markers += "> ";
    if (path[i]->kind != Container::Kind::Item) continue;
    const std::string marker = path[i]->number > 0 ? std::to_string(path[i]->number - 1) + ". " : "- ";
    markers += i >= opened ? marker : std::string(marker.size(), ' ');
  }
  return markers;
}

std::string_view without_last_spaces(std::string_view text) {
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// Returns whether a piece needs no blank line before it, as it starts an item within a list.
bool is_tight(const Path& path, std::size_t shared) {
  const auto is_item = [](const Container* each) { return each->kind == Container::Kind::Item; };
  const auto item = std::find_if(path.begin() + static_cast<std::ptrdiff_t>(shared), path.end(), is_item);
  if (shared == 0 || item == path.end()) return false;
  // Only a list that starts at 1 may interrupt a paragraph.
  return path[shared - 1]->kind == Container::Kind::List ||
         (is_item(path[shared - 1]) && ((*item)->number == 0 || (*item)->number == 2));
}

Piece piece_of(const Article& article, const Block& block, const Style& style) {
  for (const Span& span : article.spans_of(block)) {
    if (span.kind == Span::Kind::CodeSource)
      return {code_block(after(span.value, "\n"), before(span.value, "\n")), block.container};
  }
  return {inline_text(article, block, block.begin, block.end, style), block.container, &block};
}

std::string heading_line(std::string_view text, int level) {
  std::string line = escape(text);
  if (line.ends_with('#')) line.insert(line.size() - 1, "\\");  // Or it would close the heading.
  return std::string(static_cast<std::size_t>(level), '#') + " " + line;
}

}  // namespace

std::vector<Piece> pieces_of(const Article& article, const PageSection& section, const Style& style) {
  const auto table_of = [&](const Block* block) {
    const Container& container = article.structure.containers[block->container];
    return container.kind == Container::Kind::Cell ? container.parent : 0;
  };
  std::vector<Piece> pieces;
  for (auto block = section.blocks.begin(); block != section.blocks.end();) {
    const std::uint32_t container = table_of(*block);
    if (container == 0) {
      pieces.push_back(piece_of(article, **block++, style));
      continue;
    }
    const auto end = std::find_if(block, section.blocks.end(),
                                  [&](const Block* next) { return table_of(next) != container; });
    PipeTable table = write_table(article, {std::exchange(block, end), end}, style);
    if (table.rows.empty()) pieces.push_back({table.header, container});
    const auto header = std::make_shared<const std::string>(std::move(table.header));
    for (std::size_t i = 0; i < table.rows.size(); ++i)
      pieces.push_back(
          {.text = std::move(table.rows[i]), .container = container, .goes_on = i > 0, .header = header});
  }
  return pieces;
}

std::string join_pieces(const Article& article, std::span<const Piece> pieces) {
  std::string out;
  Path last_path;
  for (const Piece& piece : pieces) {
    const bool goes_on = piece.goes_on && !out.empty();
    if (goes_on && !piece.header) {
      out.append(piece.follows_space ? " " : "").append(piece.text);
      continue;
    }
    Path path = path_to(article.structure, piece.container);
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(path, last_path).in1 - path.begin());
    if (!out.empty() && !goes_on && !is_tight(path, shared))
      out.append("\n").append(without_last_spaces(markers_of(std::span(path).first(shared), shared)));
    std::string text = piece.block != nullptr ? escape_line_start(piece.text) : piece.text;
    if (piece.header && !goes_on) text = *piece.header + "\n" + text;
    std::size_t opened = shared;
    for (const std::string_view line : split(text, '\n')) {
      const std::string markers = markers_of(path, std::exchange(opened, path.size()));
      out.append(out.empty() ? "" : "\n")
          .append(line.empty() ? without_last_spaces(markers) : markers)
          .append(line);
    }
    last_path = std::move(path);
  }
  return out;
}

std::string write_page(const PageView& page, const Style& style) {
  const std::string& title = page.article.page.title;
  std::string out = heading_line(title, 1);
  for (const PageSection& section : page.sections) {
    const bool is_title = section.level() == 1 && page.heading_of(section) == title;
    if (page.shows_headings && section.level() > 0 && !is_title)
      out += "\n\n" + heading_line(page.heading_of(section), std::max(section.level(), 2));
    if (!section.blocks.empty())
      out += "\n\n" + join_pieces(page.article, pieces_of(page.article, section, style));
  }
  return out;
}

}  // namespace wikicrawl::markdown
