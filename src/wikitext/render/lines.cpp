#include "wikitext/render/lines.h"

#include "base/strings.h"

namespace wikicrawl::wikitext {

std::optional<Heading> read_heading(std::string_view line) {
  if (!line.starts_with('=')) return std::nullopt;
  line = trim(line);
  const std::size_t level =
      std::min({line.find_first_not_of('='), line.size() - 1 - line.find_last_not_of('='),
                (line.size() - 1) / 2, std::size_t{6}});
  if (level == 0) return std::nullopt;
  return Heading{level, trim(line.substr(level, line.size() - (2 * level)))};
}

std::string render_headings_and_rules(std::string_view text) {
  std::string html;
  html.reserve(text.size() + (text.size() / 8));
  for_each_line(text, [&](std::string_view line) {
    if (const auto heading = read_heading(line)) {
      const char level = static_cast<char>('0' + heading->level);
      html.append({'<', 'h', level, '>'}).append(heading->text).append({'<', '/', 'h', level, '>'});
    } else if (line.starts_with("----")) {
      html.append("<hr>").append(line.substr(std::min(line.find_first_not_of('-'), line.size())));
    } else {
      html += line;
    }
    html += '\n';
  });
  html.pop_back();
  return html;
}

}  // namespace wikicrawl::wikitext
