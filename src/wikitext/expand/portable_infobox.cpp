#include "wikitext/expand/portable_infobox.h"

#include <pugixml.hpp>
#include <sstream>

#include "wikitext/render/markup.h"

namespace wikicrawl::wikitext {
namespace {

class Infobox {
 public:
  Infobox(Expander& expander, Frame& frame) : expander_(expander), frame_(frame) {}

  /// Renders an element's items; empty if none has a value.
  std::string render_items(const pugi::xml_node& parent, int depth) {
    constexpr int kDeepestGroup = 20;
    std::string html;
    std::string header;
    for (const pugi::xml_node& node : parent.children()) {
      const std::string_view name = node.name();
      if (name == "header") {
        header = element("h2", "pi-item pi-header", content_of(node));
      } else if (const std::string item = depth < kDeepestGroup ? render_item(node, depth) : "";
                 !item.empty()) {
        html += std::exchange(header, "") + item;
      }
    }
    return html;
  }

 private:
  static std::string element(const std::string& tag, const std::string& classes, const std::string& html) {
    return html.empty() ? "" : "<" + tag + " class=\"" + classes + "\">" + html + "</" + tag + ">";
  }

  std::string render_item(const pugi::xml_node& node, int depth) {
    const std::string_view name = node.name();
    if (name == "title") return element("h2", "pi-item pi-title", value_of(node));
    if (name == "navigation") return element("nav", "pi-navigation", content_of(node));
    if (name == "image")
      return element("figure", "pi-item pi-image",
                     element("figcaption", "pi-caption", value_of(node.child("caption"))));
    if (name == "group" || name == "panel" || name == "section")
      return element("section", "pi-item pi-group", render_items(node, depth + 1));
    const std::string value = name == "data" ? element("div", "pi-data-value", value_of(node)) : "";
    return value.empty() ? ""
                         : element("div", "pi-item pi-data",
                                   element("h3", "pi-data-label", content_of(node.child("label"))) + value);
  }

  std::string value_of(const pugi::xml_node& node) {
    Frame::Argument* argument = frame_.find(node.attribute("source").value());
    const std::string value(argument != nullptr ? trim(expander_.value_of(*argument, frame_)) : "");
    if (value.empty()) return content_of(node.child("default"));
    return node.child("format").empty() ? to_html(value) : content_of(node.child("format"));
  }

  /// Returns an element's content. It is wikitext, which may have tags of its own.
  std::string content_of(const pugi::xml_node& node) {
    std::ostringstream wikitext;
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() == pugi::node_element) {
        child.print(wikitext, "", pugi::format_raw | pugi::format_no_escapes);
      } else {
        wikitext << child.value();
      }
    }
    return to_html(std::string(trim(expander_.expand_text(wikitext.str(), frame_))));
  }

  std::string to_html(const std::string& expanded) {
    expander_.spend(8 + (expanded.size() / 4));
    return expanded.empty() ? "" : "\n" + render_inline(expanded, expander_.state) + "\n";
  }

  Expander& expander_;
  Frame& frame_;
};

}  // namespace

std::string render_portable_infobox(Expander& expander, Frame& frame, std::string_view content) {
  pugi::xml_document xml;
  if (!xml.load_buffer(content.begin(), content.size(),
                       pugi::parse_cdata | pugi::parse_ws_pcdata | pugi::parse_fragment,
                       pugi::encoding_utf8)) {
    expander.state.note_failure(RenderProblem::Kind::Unanswered, "<infobox> that is not XML");
    return "";
  }
  return "<aside class=\"portable-infobox\">" + Infobox(expander, frame).render_items(xml, 0) + "</aside>";
}

}  // namespace wikicrawl::wikitext
