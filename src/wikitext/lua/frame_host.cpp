#include "wikitext/expand/functions.h"
#include "wikitext/expand/gaps.h"
#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

Frame& frame_argument(lua_State* lua) {
  Sandbox::of(lua).depend_on_call();
  return *Sandbox::of(lua).invocation->frames.at(static_cast<std::size_t>(lua_tointeger(lua, 1)));
}

int push_frame(lua_State* lua, Frame& frame) {
  std::vector<Frame*>& frames = Sandbox::of(lua).invocation->frames;
  frames.push_back(&frame);
  return push_number(lua, static_cast<double>(frames.size() - 1));
}

/// Reads arguments from a list of names and values in turn. A positional argument's name is a number.
std::vector<Frame::Argument> read_arguments(lua_State* lua, int list) {
  std::vector<Frame::Argument> arguments;
  for (int index = 1; index < static_cast<int>(lua_objlen(lua, list)); index += 2) {
    lua_rawgeti(lua, list, index);
    lua_rawgeti(lua, list, index + 1);
    const bool is_named = lua_type(lua, -2) == LUA_TSTRING;
    const std::string_view value = counted_argument(lua, -1);
    arguments.push_back({std::string(trim(counted_argument(lua, -2))),
                         {},
                         is_named,
                         std::string(is_named ? trim(value) : value)});
    lua_pop(lua, 2);
  }
  return arguments;
}

int parent(lua_State* lua) {
  Frame* caller = frame_argument(lua).caller;
  return caller != nullptr ? push_frame(lua, *caller) : 0;
}

int title(lua_State* lua) {
  return push_text(lua, Sandbox::of(lua).page().state.site.full_text(frame_argument(lua).title));
}

int argument(lua_State* lua) {
  Frame& frame = frame_argument(lua);
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.spend(frame.arguments.size());
  Frame::Argument* found = frame.find(text_argument(lua, 2));
  return found != nullptr ? push_text(lua, sandbox.caller().value_of(*found, frame)) : 0;
}

int all_arguments(lua_State* lua) {
  Frame& frame = frame_argument(lua);
  lua_newtable(lua);
  for (Frame::Argument& each : frame.arguments) {
    const auto number = parse_integer(each.name);
    number&& std::to_string(*number) == each.name ? push_number(lua, static_cast<double>(*number))
                                                  : push_text(lua, each.name);
    push_text(lua, Sandbox::of(lua).caller().value_of(each, frame));
    lua_rawset(lua, -3);
  }
  return 1;
}

/// Implements frame:newChild. Its arguments are the frame, a title or nil, and the new frame's arguments.
int new_child(lua_State* lua) {
  constexpr std::size_t kMostFrames = 100;
  Frame& frame = frame_argument(lua);
  Sandbox& sandbox = Sandbox::of(lua);
  const auto own_title =
      lua_isnil(lua, 2) ? frame.title : sandbox.site().parse_title(counted_argument(lua, 2));
  if (!own_title) return luaL_error(lua, "newChild: invalid title");
  std::vector<Frame::Argument> arguments = read_arguments(lua, 3);
  if (sandbox.invocation->frames.size() > kMostFrames) return luaL_error(lua, "newChild: too many frames");
  return push_frame(
      lua, sandbox.invocation->own_frames.emplace_back(Frame{*own_title, &frame, std::move(arguments)}));
}

int preprocess(lua_State* lua) {
  return push_text(
      lua, Sandbox::of(lua).page().expand_marking_headings(counted_argument(lua, 2), frame_argument(lua)));
}

/// Implements frame:expandTemplate. Its arguments are the frame, the title and the template's arguments.
int expand_template(lua_State* lua) {
  Expander& expander = Sandbox::of(lua).page();
  const std::string name(counted_argument(lua, 2));
  const auto wanted = expander.state.site.parse_title(name, kTemplateNamespace);
  if (!wanted) return luaL_error(lua, "expandTemplate: invalid title \"%s\"", name.c_str());
  const PageCache::Page* page = expander.pages.read_through_redirects(*wanted, expander.state);
  if (page == nullptr) {
    if (!is_tracking_page(*wanted)) Sandbox::of(lua).note_missing(*wanted);
    return push_text_or_nil(lua, std::nullopt);
  }
  Frame callee{page->title, &frame_argument(lua), read_arguments(lua, 3)};
  std::string out;
  expander.expand_template(page->tree(expander.state.site), callee, out);
  return push_text(lua, out);
}

/// Implements frame:callParserFunction, which gives nil if there is no such function. Its arguments are the
/// frame, the name, the text behind the colon, and further arguments.
int call_parser_function(lua_State* lua) {
  const std::vector<Frame::Argument> arguments = read_arguments(lua, 4);
  std::vector<Node> nodes;
  nodes.reserve(3 * arguments.size());
  std::vector<Part> parts;
  for (const Frame::Argument& each : arguments) {
    if (each.is_named) {
      nodes.emplace_back(Node::Kind::Text, each.name);
      nodes.emplace_back(Node::Kind::Text, "=");
    }
    nodes.emplace_back(Node::Kind::Text, *each.value);
    parts.push_back(each.is_named ? Part{&nodes.back() - 2, 3, 1} : Part{&nodes.back(), 1});
  }
  const FunctionCall call{Sandbox::of(lua).page(), frame_argument(lua), trim(counted_argument(lua, 3)),
                          parts};
  return push_text_or_nil(lua, call_function(counted_argument(lua, 2), call));
}

}  // namespace

void open_frame_host(lua_State* lua) {
  add_functions(lua, "host",
                {{"parent", native<parent>},
                 {"frame_title", native<title>},
                 {"argument", native<argument>},
                 {"arguments", native<all_arguments>},
                 {"new_child", native<new_child>},
                 {"preprocess", native<preprocess>},
                 {"expand_template", native<expand_template>},
                 {"call_function", native<call_parser_function>}});
}

}  // namespace wikicrawl::wikitext
