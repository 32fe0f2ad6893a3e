#pragma once

#include <map>

#include "wikitext/lua/recorder.h"

namespace wikicrawl::wikitext {

class Sandbox;

/// Keeps the modules that calls load again and again, so that their top levels need not run each time.
class ModuleKeeper {
 public:
  /// The sandbox must have all its own objects by now.
  ModuleKeeper(Sandbox& sandbox, Arena& arena)
      : sandbox_(sandbox), arena_(arena), first_changeable_(arena.top()) {}

  /// Implements the functions that host.once(loaded, load, loading) makes. Each gives `loaded[name]` unless
  /// that is false or `loading`, and else `load(name)`, which must also set it.
  static int load_once(lua_State* lua);

  /// Returns the environment for a call within so many others, or null if it must make a new one.
  [[nodiscard]] KeptEnvironment* environment_at(std::size_t depth);
  /// Keeps what the calls so far have shown to be worth it. No call may be running.
  void keep_wanted();
  /// Returns whether it holds so much that a new sandbox would be better.
  [[nodiscard]] bool is_full() const;

 private:
  struct Wish {
    KeptEnvironment* environment;
    void* table;  ///< Of loaded modules.
    layout::Value load;
    std::string name;
  };

  /// Loads a kept module for the running call, and pushes its exports. Returns false if it must run instead.
  bool replay(const Place& place);
  void note_run(const Place& place, const layout::Value& load);
  /// Runs `make`, and keeps its objects for good. Returns false after an error.
  bool make_lasting(const std::function<void()>& make);
  void add_environment();
  void record(const Wish& wish);
  void run_top_level(const Wish& wish, KeptModule& module, std::optional<Recorder>& recorder);

  Sandbox& sandbox_;
  Arena& arena_;
  const char* const first_changeable_;
  std::deque<KeptEnvironment> environments_;
  std::size_t wanted_environments_ = 1;
  std::map<std::pair<void*, std::string>, std::uint64_t> runs_;
  std::vector<Wish> wishes_;  ///< Each comes after the modules that it requires.
};

}  // namespace wikicrawl::wikitext
