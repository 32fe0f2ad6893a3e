#pragma once

#include <memory>

#include "wikitext/expand/expander.h"
#include "wikitext/lua/data_cache.h"

namespace wikicrawl::wikitext {

class Sandbox;

/// Runs #invoke for one thread. Loaded modules and their data are kept from page to page.
class LuaRunner final : public ScriptRunner {
 public:
  LuaRunner();
  ~LuaRunner() override;

  /// Calls `render`, which renders one page, and returns the data that it has read. If a call makes too much
  /// garbage, it is stopped by an exception and called again.
  ValuesRead for_one_page(const std::function<void()>& render);

  std::string invoke(Expander& expander, Frame& frame, std::string_view function) override;
  /// Returns whether the keys still have the values that they had. Only within for_one_page().
  bool are_unchanged(Expander& expander, const DataReads& reads);

 private:
  Sandbox& sandbox_for(Expander& expander);
  void end_page();

  DataCache data_;
  // Null until a page needs them.
  std::unique_ptr<Sandbox> usual_;
  std::unique_ptr<Sandbox> with_collector_;
};

}  // namespace wikicrawl::wikitext
