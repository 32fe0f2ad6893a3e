#include "store/postgres/connection.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>

#include "base/error.h"
#include "base/sorter.h"
#include "store/store.h"

namespace wikicrawl::postgres {
namespace {

std::string one_line(std::string_view message) {
  std::string_view line = trim(before(message, "\n"));
  if (line.ends_with('.')) line.remove_suffix(1);
  return replace_all(line, "  ", " ");
}

}  // namespace

Location::Location(const std::string& text) : name(without_passwords(text)) {
  Strings kept;
  for (const std::string_view parameter : tokens(after(text, "?"), "&")) {
    if (parameter.starts_with("schema=")) {
      schema = after(parameter, "=");
    } else {
      kept.emplace_back(parameter);
    }
  }
  uri = std::string(before(text, "?")) + (kept.empty() ? "" : "?" + join(kept, "&"));
  static constexpr ByteSet kInAName("_", true);
  if (schema.empty() || schema.size() > 63 || kInAName.span(schema) < schema.size())
    fail_option("store", fmt::format("{} has an invalid schema name", name),
                "Use only letters, digits and _ in its name.");
  PQconninfoOption* parsed = PQconninfoParse(uri.c_str(), nullptr);
  const bool is_uri = parsed != nullptr && std::ranges::count(before(text, "?"), '@') <= 1;
  PQconninfoFree(parsed);
  if (!is_uri || contains(text, " ") || contains(after(after(before(text, "?"), "//"), "/"), "@")) {
    fail_option("store", "is not a valid PostgreSQL URI",
                "Write it like postgresql://user@host/database, with % escapes for special characters, and "
                "give the password in PGPASSWORD or ~/.pgpass.");
  }
}

std::string array_of(const std::vector<std::string_view>& items) {
  constexpr std::uint64_t kByteaType = 17;
  std::string bytes;
  for (const std::uint64_t field :
       {std::uint64_t{1}, std::uint64_t{0}, kByteaType, std::uint64_t{items.size()}, std::uint64_t{1}})
    bytes += number_key(field, 4);  // Dimensions, flags, type, size, first index.
  for (const std::string_view item : items) bytes.append(number_key(item.size(), 4)).append(item);
  return bytes;
}

Connection::Connection(const Location& location) : name_(location.name), patience_(location.patience) {
  // The URI comes last, so that it overrides these defaults. They detect a dead server within 30 seconds.
  const std::array<const char*, 7> keys{"fallback_application_name",
                                        "connect_timeout",
                                        "keepalives_idle",
                                        "keepalives_interval",
                                        "tcp_user_timeout",
                                        "dbname",
                                        nullptr};
  const std::array<const char*, 7> values{"wikicrawl",          "10",   "10", "5", "30000",
                                          location.uri.c_str(), nullptr};
  connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  if (PQstatus(connection_.get()) != CONNECTION_OK) {
    throw StoreUnavailable(
        fmt::format("cannot connect to the store {}: {}", name_, one_line(PQerrorMessage(connection_.get()))),
        "Check that the server runs, and the name, user and password.");
  }
  PQsetNoticeProcessor(connection_.get(), [](void*, const char*) {}, nullptr);
  // Every query is by primary key. Forbid scans, which a plan cached while a table was small would keep
  // using.
  run(fmt::format(
      R"(SET search_path = "{}"; SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off; SET jit = off;
                     SET plan_cache_mode = force_generic_plan; SET tcp_user_timeout = '30s'; SET tcp_keepalives_idle = 10)",
      location.schema));
}

Rows Connection::checked(PGresult* result) const {
  Rows rows(result);
  if (PQresultStatus(result) == PGRES_TUPLES_OK || PQresultStatus(result) == PGRES_COMMAND_OK) return rows;
  const char* code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  const std::string_view state = code != nullptr ? code : "08";
  const std::string reason = one_line(PQerrorMessage(connection_.get()));
  // A lost connection, a shutdown, a timed-out transaction, or a server that has become a standby.
  if (PQstatus(connection_.get()) != CONNECTION_OK || state.starts_with("08") || state.starts_with("57P") ||
      state == "25P03" || state == "25006")
    throw StoreUnavailable(fmt::format("lost the connection to the store {}: {}", name_, reason),
                           "What was committed is safe: run the command again.");
  fail(fmt::format("the store {} refuses a statement: {}", name_, reason),
       "What was committed is safe. Check the user's rights, and the server's disk and log.");
}

void Connection::await_input() {
  pollfd socket{PQsocket(connection_.get()), POLLIN, 0};
  if (poll(&socket, 1, patience_ ? static_cast<int>(patience_->count() * 1000) : -1) != 0) return;
  shutdown(socket.fd, SHUT_RDWR);
  throw StoreUnavailable(
      fmt::format("the store {} has not responded for {}", name_, format_duration(patience_.value())),
      "What was committed is safe: run the command again.");
}

Rows Connection::answer(int was_sent) {
  std::unique_ptr<PGresult, decltype(&PQclear)> last(nullptr, PQclear);
  while (was_sent != 0) {
    while (PQisBusy(connection_.get()) != 0 && PQstatus(connection_.get()) == CONNECTION_OK) {
      await_input();
      PQconsumeInput(connection_.get());
    }
    PGresult* next = PQgetResult(connection_.get());
    if (next == nullptr) break;
    last.reset(next);
  }
  return checked(last.release());
}

Rows Connection::run(const std::string& statements) {
  return answer(PQsendQuery(connection_.get(), statements.c_str()));
}

Rows Connection::query(const std::string& statement, const std::vector<std::string_view>& parameters) {
  auto known = prepared_.find(statement);
  if (known == prepared_.end()) {
    const std::string name = "s" + std::to_string(prepared_.size());
    answer(PQsendPrepare(connection_.get(), name.c_str(), statement.c_str(), 0, nullptr));
    known = prepared_.emplace(statement, name).first;
  }
  std::vector<const char*> values;
  std::vector<int> sizes;
  for (const std::string_view parameter : parameters) {
    values.push_back(parameter.empty() ? "" : parameter.begin());
    sizes.push_back(static_cast<int>(parameter.size()));
  }
  const std::vector<int> binary(parameters.size(), 1);
  return answer(PQsendQueryPrepared(connection_.get(), known->second.c_str(), static_cast<int>(values.size()),
                                    values.data(), sizes.data(), binary.data(), 1));
}

void Connection::roll_back() noexcept {
  try {
    if (!is_idle()) run("ROLLBACK");
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): is_idle() shows the failure
  }
}

}  // namespace wikicrawl::postgres
