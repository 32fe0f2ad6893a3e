#pragma once

#include <vector>

#include "base/strings.h"
#include "model/render_problem.h"

namespace wikicrawl {

/// A short hash of a key in a data module's tables. A collision only costs a needless rendering.
using DataKey = std::uint16_t;

/// What a rendering has read of the tables from mw.loadData. While these keys keep their values, an edit of
/// the modules behind them does not change the page.
struct DataReads {
  struct Module {
    std::string name;
    std::vector<DataKey> keys;
  };

  std::vector<Module> modules;
  std::uint64_t digest = 0;        ///< Of the keys' values.
  std::vector<InputHash> sources;  ///< What the data modules have read. Sorted.
  bool depends_on_cost = false;    ///< Near a limit, the work that the modules take matters too.

  /// Adds those of another rendering.
  void add(const DataReads& other) {
    modules.insert(modules.end(), other.modules.begin(), other.modules.end());
    digest += other.digest;
    depends_on_cost |= other.depends_on_cost;
    sources.insert(sources.end(), other.sources.begin(), other.sources.end());
    sources = without_repeats(std::move(sources));
  }
};

}  // namespace wikicrawl
