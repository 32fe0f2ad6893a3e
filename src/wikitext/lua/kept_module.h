#pragma once

#include <deque>
#include <string>
#include <vector>

#include "model/render_problem.h"
#include "wikitext/lua/data_table.h"

namespace wikicrawl::wikitext {

struct LoadedData;
struct KeptModule;

/// Where Lua holds one value that a module can change.
struct Place {
  enum class Kind : std::uint8_t { Field, Metatable, Upvalue };

  Kind kind = Kind::Field;
  void* object = nullptr;  ///< A table, or the value of an upvalue.
  layout::Value key{};

  [[nodiscard]] layout::Value read(lua_State* lua) const;
  void write(lua_State* lua, const layout::Value& value) const;
  bool operator==(const Place&) const = default;
};

/// A copy of a table's contents, to tell whether it has changed.
class TableCopy {
 public:
  explicit TableCopy(const layout::Table& table);
  [[nodiscard]] bool equals(const layout::Table& table) const;

 private:
  const layout::Table* metatable_;
  std::vector<layout::Value> array_;
  std::vector<layout::Node> nodes_;
};

/// A range of an Arena, with a copy of what it held when it was made.
class Region {
 public:
  Region() = default;
  Region(char* start, char* end) : start_(start), original_(start, end) {}

  /// Undoes every change to the objects in it.
  void restore() const { original_.copy(start_, original_.size()); }
  [[nodiscard]] std::size_t size() const { return original_.size(); }

 private:
  char* start_ = nullptr;
  std::string original_;
};

/// One thing that a module's top level did. Changes to its own objects are not among them.
struct Step {
  enum class Kind : std::uint8_t {
    Read,       ///< It found `value` at `place`.
    Write,      ///< It put `value` at `place`.
    ReadTable,  ///< It looked at all of the table `place.object`, which equalled `table`.
    Require,    ///< It required `module`.
    Make,       ///< It made the objects from `place.object` up to `value.object`.
  };

  Kind kind = Kind::Read;
  Place place{};
  layout::Value value{};
  const TableCopy* table = nullptr;
  KeptModule* module = nullptr;
};

/// The outcome of running a module's top level. Where each of its reads finds the same value again, running
/// it would have the same outcome, so making its writes is enough.
struct KeptModule {
  Place place;  ///< Its entry in package.loaded, or in the table of invoked modules.
  layout::Value exports;
  std::vector<Step> steps;
  std::deque<TableCopy> tables;
  Region objects;

  // What it has cost and used, without the modules that it requires.
  std::uint64_t instructions = 0;
  std::uint64_t other_work = 0;
  std::vector<InputHash> reads;
  RenderInputs inputs = RenderInputs::Nothing;
  std::vector<const LoadedData*> data;
  std::vector<KeyRead> keys;

  bool is_for_articles = false;  ///< It has read the namespace, or requires a module that has.
  int native_depth = 0;    ///< How deeply native and Lua calls alternate in it, and in what it requires.
  bool is_in_use = false;  ///< By the running call.
};

}  // namespace wikicrawl::wikitext
