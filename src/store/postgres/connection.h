#pragma once

#include <libpq-fe.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/clock.h"
#include "base/strings.h"

namespace wikicrawl::postgres {

/// A libpq URI, and the schema that its parameter `schema` names.
struct Location {
  /// Throws a usage Error, which never includes a password.
  explicit Location(const std::string& text);

  std::string uri;
  std::string schema = "wikicrawl";
  std::string name;                 ///< For messages.
  std::optional<Seconds> patience;  ///< The timeout after which a silent server counts as gone.
};

/// Values are in PostgreSQL's binary form.
class Rows {
 public:
  explicit Rows(PGresult* result) : result_(result, PQclear) {}

  [[nodiscard]] int size() const { return PQntuples(result_.get()); }
  [[nodiscard]] std::string_view at(int row, int column = 0) const {
    return {PQgetvalue(result_.get(), row, column),
            static_cast<std::size_t>(PQgetlength(result_.get(), row, column))};
  }

 private:
  std::unique_ptr<PGresult, decltype(&PQclear)> result_;
};

/// Returns the binary form of a bytea[].
std::string array_of(const std::vector<std::string_view>& items);

/// For one thread at a time. Calls throw StoreUnavailable if the server is gone, and Error for other
/// failures.
class Connection {
 public:
  explicit Connection(const Location& location);

  /// Runs any number of statements, without parameters. Returns the last one's rows, as text.
  Rows run(const std::string& statements);
  /// Runs one statement, which is prepared at its first use.
  Rows query(const std::string& statement, const std::vector<std::string_view>& parameters);

  [[nodiscard]] bool is_idle() const { return PQtransactionStatus(connection_.get()) == PQTRANS_IDLE; }
  /// Ends any transaction. If that fails, is_idle() is false afterwards.
  void roll_back() noexcept;

 private:
  /// Waits for the result of the last statement. `was_sent` is what libpq's send call returned.
  Rows answer(int was_sent);
  void await_input();
  Rows checked(PGresult* result) const;

  std::string name_;
  std::optional<Seconds> patience_;
  std::unique_ptr<PGconn, decltype(&PQfinish)> connection_{nullptr, PQfinish};
  StringMap<std::string> prepared_;
};

}  // namespace wikicrawl::postgres
