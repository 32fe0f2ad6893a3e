// Modules are kept from call to call. Generated ones write to all that they can reach, and each call must
// find what it finds in a sandbox that has never run anything.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "support/seeds.h"
#include "support/wikitext.h"

namespace wikicrawl::testing {
namespace {

constexpr int kModules = 6;
constexpr int kEntryPoints = 6;

/// Gives a checksum of all that can be reached from its arguments, in the order of `next`.
constexpr const char* kSurvey = R"(
  local next, type, tostring, getmetatable, byte = next, type, tostring, getmetatable, string.byte
  return function(...)
    local sum, numbers, count, skipped = 0, {}, 0, mw.site
    local function add(value)
      if type(value) ~= 'table' and type(value) ~= 'function' then
        local text = tostring(value)
        sum = (sum * 31 + #text * 7 + (byte(text, -1) or 0) + (byte(text, 1) or 0) * 3) % 1000000007
      elseif numbers[value] then
        add(numbers[value])
      else
        count = count + 1
        numbers[value] = count
        if type(value) == 'function' or value == skipped then return end
        for key, item in next, value do add(key) add(item) end
        add(getmetatable(value))
      end
    end
    add({ ... })
    return sum
  end)";

class ModuleWriter {
 public:
  explicit ModuleWriter(std::int64_t seed) : random_(static_cast<std::uint32_t>(seed)) {}

  SmallWiki::Pages pages() {
    SmallWiki::Pages pages{{"Module:survey", kSurvey},
                           {"Module:deep",
                            "return { f = function() ('x'):rep(7900):byte(1, -1) local function dive(n) "
                            "return n > 0 and (dive(n - 1)) end dive(9000) end }"},
                           {"Module:data", "return { a = { b = 1 }, 'x', c = 'text' }"},
                           {"Module:title", "return { a = mw.title.getCurrentTitle().text }"}};
    for (int index = 0; index < kModules; ++index)
      pages[fmt::format("Module:m{}", index)] = module(index, "");
    std::string entry_points;
    for (int index = 0; index < kEntryPoints; ++index) entry_points += entry_point(index);
    pages["Module:main"] = module(kModules, entry_points);
    return pages;
  }

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

 private:
  std::string one_of(const Strings& choices) {
    return choices[static_cast<std::size_t>(below(static_cast<int>(choices.size())))];
  }

  std::string module(int index, const std::string& entry_points) {
    loadable_ = index;
    std::string source =
        "local own, count, lazy, seen = { list = { 3, 1, 2 } }, 0, nil, {}\n"
        "local words, data = ('a b c d e f'):gmatch('%a'), mw.loadData('Module:data')\n"
        "local M = { own = own, data = data }\n"
        "local function count_up() count = count + 1 end count_up()\n"
        "function M.state() return own, count, lazy, seen, words() end\n"
        "function M.get() lazy = lazy or { count } count = count + 1 return lazy end\n";
    source += "function M.change()\n" + statements(2) + "end\n";
    source += statements(below(4));
    loadable_ = kModules;
    return source + entry_points + "return M";
  }

  std::string entry_point(int index) {
    std::string source =
        fmt::format("function M.f{}(frame)\nlocal survey, states = require('Module:survey'), {{}}\n", index);
    for (int step = 0; step < 6; ++step)
      source += "states[#states + 1] = { pcall(function() " + statements(1) + " end) }\n";
    if (index > 0 && below(3) == 0)
      source += fmt::format("states.inner = frame:preprocess('{{{{#invoke:main|f{}}}}}')\n", below(index));
    return source + fmt::format(R"(
      for index = 0, {} do
        local other = package.loaded['Module:m' .. index]
        states[#states + 1] = type(other) == 'table' and other.state and {{ other.state() }} or false
      end
      return survey(states, _G, frame, M.state()), ' ', os.clock() * 1e8
    end
    )",
                                kModules - 1);
  }

  std::string statements(int count) {
    std::string source;
    for (; count > 0; --count) {
      source += one_of({"$T.$K = $V",
                        "$T.$K = $V",
                        "seen[#seen + 1] = $T.$K",
                        "seen[#seen + 1] = $T.$K",
                        "seen.$K = $M",
                        "seen.$K = $M",
                        "$M.change()",
                        "$M.change()",
                        "$M.get()",
                        "count = count + #$T",
                        "$K = $V",
                        "seen.$K = rawget(_G, '$K')",
                        "rawset($T, '$K', $V)",
                        "$T[$T] = 1",
                        "seen[$T] = count",
                        "table.insert($T, $V or 1)",
                        "table.remove($T)",
                        "table.sort($M.own.list, function(a, b) return tostring(a) < tostring(b) end)",
                        "for key in pairs($T) do count = count + 1 seen.last = key end",
                        "seen.$K = next($T)",
                        "for _, item in ipairs($T) do seen.item = item end",
                        "seen.$K = unpack($T)",
                        "setmetatable($T, { __index = function(_, key) count = count + 1 end })",
                        "setmetatable($T, { __newindex = own, __index = $M.own, __mode = 'k' })",
                        "seen.$K = getmetatable($T)",
                        "seen.$K = select(5, $M.state())",
                        "seen.$K = words()",
                        "seen.$K = $M.data.a",
                        "require('strict')",
                        "seen.$K = ('a b'):gsub('%a', $T)",
                        "seen.$K = $T == $T",
                        "seen.$K = select(2, pcall(error, 'x', 2))",
                        "package.loaded['$N'] = nil",
                        "package.preload['$N'] = function() return M end",
                        "for i = 1, 300 do own[i] = 'text' .. i + count end",
                        "seen.$K = mw.loadData('Module:title').a",
                        "seen.$K = mw.getCurrentFrame().args[1]",
                        "seen.$K = math.random(100)",
                        "seen.$K = os.clock()",
                        "seen.$K = mw.title.getCurrentTitle()",
                        "seen.$K = mw.title.getCurrentTitle().namespace",
                        "seen.$K = $T.$K and $T.$K.text",
                        "seen.$K = mw.site.namespaces[0].$K",
                        "seen.$K = mw.title.new('$K').exists"}) +
                ";\n";
    }
    for (std::size_t at = source.find('$'); at != std::string::npos; at = source.find('$'))
      source.replace(at, 2, part(source[at + 1]));
    return source;
  }

  std::string part(char kind) {
    if (kind == 'K') return one_of({"a", "b", "c"});
    if (kind == 'N') return fmt::format("Module:m{}", below(kModules));
    if (kind == 'V') return one_of({"1", "nil", "count", "'text' .. count", "{}", "own", "M.get", "$T"});
    if (kind == 'M')
      return loadable_ == 0 ? "({ own = own, data = data, get = M.get, state = M.state, change = M.get })"
                            : fmt::format("require('Module:m{}')", below(loadable_));
    return one_of({"own", "own.list", "$M", "$M.own", "$M.own", "$M.own.list", "$M.get()", "_G", "string",
                   "mw", "mw.text", "mw.site.namespaces[0]", "package.loaded", "getmetatable(data)",
                   "getmetatable(mw.title.new('a'))", "mw.getCurrentFrame()", "require('libraryUtil')",
                   "require('Module:data')"});
  }

  std::mt19937 random_;
  int loadable_ = 0;  ///< Only the modules before this one may be required, so that there is no loop.
};

std::string outcome_of(SmallWiki& wiki, int entry_point, const std::string& title) {
  const Article article = wiki.read(fmt::format("{{{{#invoke:main|f{}|{}}}}}", entry_point, title), title);
  std::string outcome = fmt::format("{}, digest {}", article.page.text, article.data_reads.digest);
  for (const InputHash read : article.render_reads) outcome += fmt::format(" {}", read);
  for (const RenderProblem& problem : article.render_problems) outcome += ", " + problem.detail;
  return outcome;
}

TEST(KeptModules, EachCallFindsWhatAFreshSandboxGives) {
  const auto [first, last] = seed_range("1-30");
  std::int64_t surveyed = 0;
  for (std::int64_t seed = first; seed <= last; ++seed) {
    ModuleWriter writer(seed);
    const SmallWiki::Pages pages = writer.pages();
    SmallWiki used(pages);
    if (seed % 2 == 0) used.read("{{#invoke:deep|f}}");
    for (int call = 0; call < 30; ++call) {
      const int entry_point = writer.below(kEntryPoints);
      const std::string title = fmt::format("{}page{}", call % 4 == 0 ? "Category:" : "", call);
      const std::string outcome = outcome_of(used, entry_point, title);
      if (call % 3 != 2) continue;
      SmallWiki fresh(pages);
      ASSERT_EQ(outcome, outcome_of(fresh, entry_point, title)) << "seed " << seed << ", call " << call;
      surveyed += is_digit(outcome[0]) ? 1 : 0;
    }
  }
  EXPECT_GT(surveyed, 5 * (last - first)) << "most calls should get to their end";
}

}  // namespace
}  // namespace wikicrawl::testing
