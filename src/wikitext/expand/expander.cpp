#include "wikitext/expand/expander.h"

#include <algorithm>

#include "wikitext/expand/functions.h"
#include "wikitext/expand/gaps.h"
#include "wikitext/expand/omissions.h"
#include "wikitext/expand/tags.h"
#include "wikitext/preprocess/preprocessor.h"
#include "wikitext/render/lines.h"

namespace wikicrawl::wikitext {
namespace {

constexpr WorkBudget::Limits kWorkLimits{.call = 3'000'000, .page = 20'000'000, .after_page = 10'000};
constexpr std::size_t kMaxDepth = 200;
/// MediaWiki stops at 2 MiB.
constexpr std::size_t kMostBytesOfACall = 4 << 20;
constexpr std::size_t kMostBytesAddedToAPage = 16 << 20;

bool is_within(std::string_view part, std::string_view whole) {
  return std::less_equal()(whole.begin(), part.begin()) && std::less()(part.begin(), whole.end());
}

void trim_in_place(std::string& text) {
  const std::string_view kept = trim(text);
  if (kept.size() != text.size()) text = std::string(kept);
}

}  // namespace

/// Scope guard for the nesting depth. Throws past kMaxDepth.
class Expander::Depth {
 public:
  explicit Depth(std::size_t& depth) : depth_(depth) {
    if (depth_ >= kMaxDepth) throw LimitExceeded("calls are nested too deeply");
    ++depth_;
  }
  Depth(const Depth&) = delete;
  Depth& operator=(const Depth&) = delete;
  ~Depth() { --depth_; }

 private:
  std::size_t& depth_;
};

Expander::Expander(PageState& own_state, PageCache& own_pages, const PageSetting& own_facts,
                   ScriptRunner& own_scripts, const StandIns& stand_ins)
    : state(own_state),
      pages(own_pages),
      facts(own_facts),
      scripts(own_scripts),
      stand_ins_(stand_ins),
      budget_(kWorkLimits) {}

std::string Expander::expand_page(std::string_view text) {
  Frame frame{state.title};
  std::string out;
  out.reserve(text.size() * 2);
  page_output_ = &out;
  for (const Node& node : preprocess(text, Reading::AsPage, state.site)) {
    uses_source_ = std::ranges::none_of(facts.unrendered_parts,
                                        [&](std::string_view part) { return is_within(node.text, part); });
    const std::size_t start = out.size();
    const std::uint64_t failures = state.failed_calls;
    expand({&node, 1}, frame, out);
    if (state.failed_calls > failures) mark_gaps({text.begin(), node.text.begin()}, start, out);
    if (node.kind == Node::Kind::Text || out.size() <= text.size() + kMostBytesAddedToAPage) continue;
    out.resize(start);
    state.note_failure(RenderProblem::Kind::Limit, "the page's calls give over 16 MiB");
  }
  page_output_ = nullptr;
  return tidy_omissions(std::move(out));
}

void Expander::spend(std::uint64_t units) {
  if (open_calls_ > 0 && !budget_.spend(units)) throw LimitExceeded("a call takes too much work");
}

std::int64_t Expander::now() {
  state.depends_on(RenderInputs::Anything);
  state.reads.push_back(kHashOfTheDate);
  return facts.now;
}

void Expander::expand(Nodes nodes, Frame& frame, std::string& out) {
  for (const Node& node : nodes) {
    spend(1 + (node.kind == Node::Kind::Text ? node.text.size() / 16 : 0));
    if (node.kind == Node::Kind::Text) {
      out += node.text;
    } else if (node.kind == Node::Kind::HeadingEnd) {
      ++headings_;
    } else if (open_calls_ == 0) {
      expand_outermost_call(node, frame, out);
    } else {
      expand_call(node, frame, out);
    }
  }
}

std::string Expander::expand(Nodes nodes, Frame& frame) {
  std::string out;
  expand(nodes, frame, out);
  return out;
}

std::string Expander::expand_trimmed(Nodes nodes, Frame& frame) {
  std::string out = expand(nodes, frame);
  trim_in_place(out);
  return out;
}

std::string Expander::expand_text(std::string_view text, Frame& frame) {
  spend(text.size() / 4);
  return expand(preprocess(text, frame.caller != nullptr ? Reading::AsTemplate : Reading::AsPage, state.site),
                frame);
}

std::string Expander::expand_marking_headings(std::string_view text, Frame& frame) {
  spend(text.size() / 4);
  std::string out;
  for (const Node& node :
       preprocess(text, frame.caller != nullptr ? Reading::AsTemplate : Reading::AsPage, state.site)) {
    if (node.kind == Node::Kind::HeadingEnd) {
      const std::size_t line = out.rfind('\n') + 1;
      if (const auto heading = read_heading(std::string_view(out).substr(line)))
        out.insert(line + heading->level, StripMarkers::of_heading(headings_));
    }
    expand({&node, 1}, frame, out);
  }
  return out;
}

void Expander::expand_outermost_call(const Node& call, Frame& frame, std::string& out) {
  const std::size_t start = out.size();
  try {
    // Each call within a tag such as <poem> has a budget of its own.
    std::optional<Depth> open;
    if (call.kind != Node::Kind::Tag) open.emplace(open_calls_);
    budget_.begin_call();
    expand_call(call, frame, out);
    if (out.size() - start > kMostBytesOfACall + call.text.size())
      throw LimitExceeded("a call gives over 4 MiB");
  } catch (const LimitExceeded& limit) {
    out.resize(start);
    state.note_failure(RenderProblem::Kind::Limit, limit.what());
    if (uses_source_ && call.kind == Node::Kind::Call) expand_without_source(call, frame, out);
  }
  if (&out == page_output_ && (out.size() == start || std::string_view(out).substr(start) == kErrorMark))
    out.replace(start, kErrorMark.size(), kOmission);
}

void Expander::expand_without_source(const Node& call, Frame& frame, std::string& out) {
  const std::size_t start = out.size();
  const Depth open(open_calls_);
  uses_source_ = false;
  try {
    budget_.begin_call();
    expand_call(call, frame, out);
    if (out.size() - start > kMostBytesOfACall) out.resize(start);
  } catch (const LimitExceeded&) {
    out.resize(start);
  }
  uses_source_ = true;
}

void Expander::expand_call(const Node& call, Frame& frame, std::string& out) {
  const Depth depth(depth_);
  if (call.kind == Node::Kind::Parameter) return expand_parameter(call, frame, out);
  if (call.kind == Node::Kind::Tag) {
    out += expand_tag(*this, frame, ascii_lower(call.children[0].text), call.children[1].text,
                      call.children.size() > 2 ? call.children[2].text : "");
    return;
  }

  const std::string typed = expand(call.parts[0].all(), frame);
  std::string_view name = trim(typed);
  const auto take_prefix = [&](std::string_view id) {
    const bool has_it = contains(name, ":") && state.site.magic_word(before(name, ":")) == id;
    if (has_it) name = trim(after(name, ":"));
    return has_it;
  };
  const std::size_t start = out.size();
  const bool is_conditional = name.starts_with('#');
  if (!is_conditional && take_prefix("subst")) return expand_as_text(call, typed, frame, out);
  const bool shows_source = !is_conditional && !take_prefix("safesubst") && take_prefix("msgnw");
  if (!is_conditional && !take_prefix("msg")) take_prefix("raw");
  if (!expand_magic(name, call, frame, out)) {
    const std::optional<Title> title = template_title(name);
    if (!title) return expand_as_text(call, typed, frame, out);
    if (const PageCache::Page* page = shows_source ? pages.read_through_redirects(*title, state) : nullptr) {
      out += escape_wikitext(page->source.text);
    } else {
      transclude(*title, name, call, frame, out);
    }
  }
  // A table or a list needs the start of a line, wherever its template is called. Within a stand-in, such a
  // start is that of a word, as in *wódr̥.
  const std::string_view result = std::string_view(out).substr(start);
  if (!call.starts_line && frame.functions == nullptr && !result.empty() &&
      (ByteSet(":;#*")(result[0]) || result.starts_with("{|")))
    out.insert(start, "\n");
}

bool Expander::expand_magic(std::string_view name, const Node& call, Frame& frame, std::string& out) {
  const std::size_t colon = std::min(name.find(':'), name.find("："));
  const bool is_variable = colon == std::string_view::npos;
  if (is_variable && call.parts.size() > 1) return false;
  const std::string_view first = is_variable ? "" : trim(name.substr(colon + (name[colon] == ':' ? 1 : 3)));
  const std::string_view spelling = name.substr(0, colon);
  if (!uses_source_ && state.site.magic_word(spelling) == "invoke") {
    ++state.failed_calls;
    return true;
  }
  FunctionCall function{*this, frame, is_variable ? std::nullopt : std::optional(first),
                        std::span(call.parts).subspan(1)};
  std::optional<std::string> result =
      frame.functions != nullptr ? frame.functions->call(spelling, function) : std::nullopt;
  if (!result) result = call_function(spelling, function);
  if (result) out += *result;
  return result.has_value();
}

std::optional<Title> Expander::template_title(std::string_view name) const {
  const bool is_relative =
      state.site.has_subpages(state.title.namespace_id) && (name.starts_with('/') || name.starts_with("../"));
  auto title = is_relative ? state.site.parse_title(
                                 resolve_relative_path(name, state.site.full_text(state.title)).value_or(""))
                           : state.site.parse_title(name, kTemplateNamespace);
  return title && !title->text.empty() ? title : std::nullopt;
}

void Expander::transclude(const Title& title, std::string_view name, const Node& call, Frame& frame,
                          std::string& out) {
  const PageCache::Page* page = uses_source_ ? pages.read_through_redirects(title, state) : nullptr;
  Frame callee = make_frame(page != nullptr ? page->title : title, std::span(call.parts).subspan(1), frame);
  // The title's first letter may have been capitalised, and stand-ins show the name as it was typed.
  name.remove_prefix(name.size() - std::min(name.size(), title.text.size()));
  const bool is_template = title.namespace_id == kTemplateNamespace;
  if (page != nullptr) {
    const std::size_t start = out.size();
    const std::uint64_t failures = state.failed_calls;
    expand_template(page->tree(state.site), callee, out);
    if (is_template) replace_if_failed(name, callee, failures, start, out);
    return;
  }
  if (title.namespace_id < 0 || !title.interwiki.empty())
    return state.note(RenderProblem::Kind::Unanswered, title.interwiki.empty()
                                                           ? "the text of a special page"
                                                           : "the text of another wiki's page");
  if (const auto message =
          uses_source_ && title.namespace_id == kMessageNamespace
              ? find_message(*this, replace_all(title.text, " ", "_"), state.site.language, false)
              : std::nullopt)
    return expand_template(preprocess(*message, Reading::AsTemplate, state.site), callee, out);
  const bool is_really_missing = uses_source_ && pages.has_all_templates(state);
  if (uses_source_ && !is_tracking_page(title)) {
    state.note(RenderProblem::Kind::MissingTemplate, state.site.full_text(title));
    state.is_degraded = true;
  }
  state.lacks_templates |= is_template && !is_really_missing;
  if (is_template && expand_stand_in(name, callee, out)) return;
  if (!is_tracking_page(title)) ++state.failed_calls;
  if (is_template && is_really_missing && &out != page_output_) {
    state.missing_templates.insert(title.text);
    out += "[[:" + state.site.full_text(title) + "]]";  // As an argument, it must not be empty.
  }
}

void Expander::replace_if_failed(std::string_view name, Frame& callee, std::uint64_t failures_before,
                                 std::size_t start, std::string& out) {
  const std::string_view shown = std::string_view(out).substr(start);
  const bool has_failed = state.failed_calls > failures_before;
  const bool is_pages_own =
      callee.caller->caller == nullptr;  // Other templates may pass no label on purpose.
  const bool gives_labels = (has_failed || is_pages_own) && stand_ins_.gives_labels(name);
  if (!has_failed && (!gives_labels || stand_ins_.shows_label(name, shown))) return;
  const bool is_red_link = trim(shown).starts_with("[[:") && trim(shown).ends_with("]]");
  if (has_failed && !gives_labels && !trim(shown).empty() && !is_red_link && !contains(shown, kErrorMark))
    return;

  const std::string own(shown);
  out.resize(start);
  const bool is_replaced = expand_stand_in(name, callee, out) && (is_pages_own || out.size() > start);
  const std::string_view stand_in = std::string_view(out).substr(start);
  if (!has_failed && is_replaced &&
      std::ranges::none_of(stand_in, [](char c) { return is_alpha(c) || !is_ascii(c); })) {
    out.replace(start, stand_in.size(), own);  // The call names no label.
    return;
  }
  if (!has_failed)
    state.note_failure(RenderProblem::Kind::MissingTemplate,
                       state.site.full_text(callee.title) + " (it shows no label)");
  if (is_replaced && !contains(stand_in, kErrorMark)) state.failed_calls = failures_before;
  if (!is_replaced) out += own;
}

bool Expander::expand_stand_in(std::string_view name, Frame& callee, std::string& out) {
  const std::string page_title = state.site.full_text(state.title);
  MissingTemplateCall missing{.name = name, .page_title = page_title};
  for (Frame::Argument& argument : callee.arguments) {
    if (argument.is_named) {
      missing.named.emplace_back(argument.name, value_of(argument, callee));
    } else {
      missing.positional.emplace_back(trim(value_of(argument, callee)));
    }
  }
  if (&out == page_output_ && open_calls_ == 1 && depth_ == 1) missing.preceding_text = out;
  const std::optional<std::string> text = stand_ins_.text_for(missing, *this);
  if (!text) return false;
  out += *text;
  return true;
}

Frame Expander::make_frame(Title title, std::span<const Part> parts, Frame& caller) {
  Frame frame{std::move(title), &caller};
  frame.arguments.reserve(parts.size());
  spend(parts.size());
  int position = 0;
  for (const Part& part : parts)
    frame.arguments.push_back(
        {part.is_named() ? expand_trimmed(part.name(), caller) : std::to_string(++position), part.value(),
         part.is_named()});
  return frame;
}

void Expander::expand_template(Nodes nodes, Frame& callee, std::string& out) {
  const Depth depth(depth_);
  // The page itself may be transcluded once, as what it shows of itself can differ.
  for (const Frame* frame = callee.caller; frame != nullptr && frame->caller != nullptr;
       frame = frame->caller) {
    if (!frame->title.is_same_page(callee.title)) continue;
    state.note_failure(RenderProblem::Kind::Limit,
                       "a template loop through " + state.site.full_text(callee.title));
    out += kErrorMark;
    return;
  }
  expand(nodes, callee, out);
}

const std::string& Expander::value_of(Frame::Argument& argument, Frame& frame) {
  if (!argument.value)
    argument.value = argument.is_named ? expand_trimmed(argument.nodes, *frame.caller)
                                       : expand(argument.nodes, *frame.caller);
  spend(argument.value->size() / 16);
  return *argument.value;
}

void Expander::expand_parameter(const Node& parameter, Frame& frame, std::string& out) {
  const std::string name = expand(parameter.parts[0].all(), frame);
  spend(frame.arguments.size() / 16);
  if (Frame::Argument* argument = frame.find(trim(name))) {
    out += value_of(*argument, frame);
  } else if (parameter.parts.size() > 1) {
    expand(parameter.parts[1].all(), frame, out);
  } else {
    out.append("{{{").append(name).append("}}}");
  }
}

void Expander::expand_as_text(const Node& node, std::string_view name, Frame& frame, std::string& out) {
  // On a wiki with more extensions this would have been a function, so its source is not text.
  if (trim(name).starts_with('#') && contains(name, ":"))
    return state.note_failure(RenderProblem::Kind::Unanswered, trim(before(name, ":")));
  out.append("{{").append(name);
  for (const Part& part : std::span(node.parts).subspan(1)) {
    out += '|';
    expand(part.all(), frame, out);
  }
  out += "}}";
}

}  // namespace wikicrawl::wikitext
