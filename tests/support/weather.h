#pragma once

#include <random>

#include "support/world.h"

namespace wikicrawl::testing {

/// Makes a World slow and unreliable, and checks that the crawl stays polite in it.
class Weather {
 public:
  Weather(World& world, std::mt19937& random);

  /// Checks the request's timing, and returns `reply`, delayed or replaced by a fault.
  Reply spoil(const Url& url, Reply reply, double crawl_delay);
  /// Runs the command again after each crash, as a user would. Several workers share the store.
  void crawl_to_the_end(int workers = 1);

 private:
  struct Hold {
    double from;
    double until;
  };
  struct Server {
    double last_request = -kNever;
    double outage_ends = -1;
    bool has_rules = false;
  };
  struct Operator {
    double last_request = -kNever;
    std::vector<Hold> holds;
  };

  double between(double low, double high);
  bool chance(double probability) { return between(0, 1) < probability; }
  void check_timing(const Url& url, double crawl_delay);
  bool crashes_at_commit();
  void recover_from_crash();

  World& world_;
  std::mt19937& random_;
  double fault_rate_ = between(0, 0.3);
  double crash_rate_ = between(0, 0.3);
  std::size_t crashes_left_ = 0;
  std::map<int, double> last_commits_;  ///< By worker.
  std::map<std::string, Server> servers_;
  std::map<std::string, Operator> operators_;
  std::map<std::string, int> errors_;
};

}  // namespace wikicrawl::testing
