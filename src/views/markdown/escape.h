#pragma once

#include <string>
#include <string_view>

// Keeps a site's text from being read as Markdown or HTML.
namespace wikicrawl::markdown {

/// For text within a line.
std::string escape(std::string_view text);
/// For a whole line whose text is already escaped, which might start like a heading or a list.
std::string escape_line_start(std::string line);
/// For the target of a link.
std::string escape_url(std::string_view url);

std::string code_span(std::string_view code);
std::string code_block(std::string_view code, std::string_view language);
std::string formula(std::string_view tex, bool is_displayed);

}  // namespace wikicrawl::markdown
