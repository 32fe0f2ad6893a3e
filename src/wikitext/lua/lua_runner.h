#pragma once

#include <memory>

#include "wikitext/expand/expander.h"

namespace wikicrawl::wikitext {

class Sandbox;

/// Runs #invoke for one thread. Compiled modules and their data are kept from page to page.
class LuaRunner final : public ScriptRunner {
 public:
  LuaRunner();
  ~LuaRunner() override;

  /// Calls `render`, which renders one page. If what earlier pages have left could change the result, it is
  /// stopped by an exception and called again.
  void for_one_page(const std::function<void()>& render);

  std::string invoke(Expander& expander, Frame& frame, std::string_view function) override;

 private:
  std::unique_ptr<Sandbox> sandbox_;  ///< Null until a page needs it.
};

}  // namespace wikicrawl::wikitext
