#include "store/postgres/postgres_store.h"

#include <mutex>

#include "base/error.h"
#include "base/files.h"
#include "store/postgres/sql_keys.h"

namespace wikicrawl::postgres {
namespace {

/// A schema's advisory locks: one held for each write transaction, and one for as long as a process may
/// write.
enum class Lock : std::uint8_t { Transaction, Process };

std::string lock_key(const Location& location, Lock lock) {
  return fmt::format("{}, {}", hash64(location.schema) % INT32_MAX, static_cast<int>(lock));
}

Strings tables_in(Connection& connection, const Location& location) {
  const Rows rows = connection.query("SELECT tablename::text FROM pg_tables WHERE schemaname = $1::text",
                                     {location.schema});
  Strings names;
  for (int row = 0; row < rows.size(); ++row) names.emplace_back(rows.at(row));
  return names;
}

void create_table(Connection& connection, Table table) {
  // These tables have heavy churn, so autovacuum is triggered by a row count instead of a fraction.
  const bool churns = table == Table::Queue || table == Table::Values || table == Table::Outages;
  connection.run(fmt::format(
      "CREATE TABLE IF NOT EXISTS {} (key bytea PRIMARY KEY, value bytea NOT NULL){}", table_name(table),
      churns ? " WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20000)" : ""));
  const bool is_compressed = table == Table::Originals || table == Table::Texts || table == Table::Entries;
  if (is_compressed)
    connection.run(fmt::format("ALTER TABLE {} ALTER value SET STORAGE EXTERNAL", table_name(table)));
}

void create_store(Connection& connection, const Location& location) {
  // Check first: a user who was given a schema may lack the right to create one.
  if (connection.query("SELECT 1 FROM pg_namespace WHERE nspname = $1::text", {location.schema}).size() == 0)
    connection.run(fmt::format(R"(CREATE SCHEMA "{}")", location.schema));
  for (const TableSpec& table : kTables) create_table(connection, table.table);
  SqlKeys keys(connection);
  keys.put(Table::Values, kFormatKey, std::to_string(kStoreFormat));
  keys.flush();
}

/// Connections for reading. Snapshots share it, so that they may outlive their store.
class Pool {
 public:
  explicit Pool(Location store) : location(std::move(store)) {}

  /// Runs `statements` on a connection and returns it. Retries, as an idle one may have died since its last
  /// use.
  std::pair<std::unique_ptr<Connection>, Rows> take(const std::string& statements) {
    while (true) {
      std::unique_lock lock(mutex_);
      const bool is_new = idle_.empty();
      std::unique_ptr<Connection> connection = is_new ? nullptr : std::move(idle_.back());
      if (!is_new) idle_.pop_back();
      lock.unlock();
      try {
        if (is_new) connection = std::make_unique<Connection>(location);
        Rows rows = connection->run(statements);
        return {std::move(connection), std::move(rows)};
      } catch (const StoreUnavailable&) {
        if (is_new) throw;
      }
    }
  }

  void give_back(std::unique_ptr<Connection> connection) {
    connection->roll_back();
    const std::scoped_lock lock(mutex_);
    if (connection->is_idle()) idle_.push_back(std::move(connection));
  }

  Rows ask(const std::string& statement) {
    auto [connection, rows] = take(statement);
    give_back(std::move(connection));
    return std::move(rows);
  }

  const Location location;

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

class Reading final : public SqlKeys {
 public:
  Reading(std::shared_ptr<Pool> pool, std::unique_ptr<Connection> connection)
      : SqlKeys(*connection), pool_(std::move(pool)), own_(std::move(connection)) {}
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;
  ~Reading() override { pool_->give_back(std::move(own_)); }

 private:
  std::shared_ptr<Pool> pool_;
  std::unique_ptr<Connection> own_;
};

/// Parses a store's URI. Only workers get a timeout, as other commands can have statements that take hours.
Location location_for(const std::string& text, Sharing sharing) {
  Location location(text);
  if (sharing == Sharing::WithWorkers) location.patience = Seconds(30);
  return location;
}

class PostgresStore final : public Backend {
 public:
  PostgresStore(const std::string& text, Access access, Sharing sharing)
      : pool_(std::make_shared<Pool>(location_for(text, sharing))),
        location_(pool_->location),
        access_(access),
        sharing_(sharing) {
    if (access == Access::Create) {
      transact([&](Connection& connection) {
        if (tables_in(connection, location_).empty()) create_store(connection, location_);
      });
    }
    std::unique_ptr<Connection> connection = pool_->take("SELECT").first;
    const Strings tables = tables_in(*connection, location_);
    if (tables.empty()) fail_for_missing_store(location_.name);
    if (!has(tables, spec_of(Table::Values).name)) fail_for_foreign_database(location_.name);
    const std::uint32_t format = read_format(SqlKeys(*connection), location_.name);
    pool_->give_back(std::move(connection));
    if (access == Access::Read) return;
    transact([&](Connection& writer) {
      for (const TableSpec& table : kTables) {
        if (table.since_format > format) create_table(writer, table.table);
      }
    });
  }

  [[nodiscard]] const std::string& location() const override { return location_.name; }

  [[nodiscard]] std::unique_ptr<KeyValues> read_keys() const override {
    return std::make_unique<Reading>(
        pool_, pool_->take("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT").first);
  }

  void write_keys(const std::function<void(KeyValues&)>& change) override {
    transact([&](Connection& connection) {
      SqlKeys keys(connection);
      change(keys);
      keys.flush();
    });
  }

  [[nodiscard]] std::optional<int> writer() const override {
    const Rows rows = pool_->ask(fmt::format(
        R"(SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted AND mode = 'ExclusiveLock'
        AND (classid, objid) = ({}) AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))",
        lock_key(location_, Lock::Process)));
    return rows.size() > 0 ? std::optional<int>(parse_integer(rows.at(0))) : std::nullopt;
  }

  [[nodiscard]] std::optional<Instant> shared_time() const override {
    return Instant(
        Seconds(parse_number(pool_->ask("SELECT extract(epoch FROM clock_timestamp())").at(0)).value()));
  }

  [[nodiscard]] std::string index_folder() const override { return cache_folder(location_.name); }

  Connection& writing() {
    if (access_ == Access::Read)
      fail(fmt::format("the store {} was opened for reading only", location_.name));
    if (writing_ && writing_->is_idle()) return *writing_;
    writing_ = std::make_unique<Connection>(location_);
    // The server ends the transaction of a frozen worker, which would otherwise hold up all the others.
    if (sharing_ == Sharing::WithWorkers) writing_->run("SET idle_in_transaction_session_timeout = '5s'");
    if (writing_
            ->run(fmt::format("SELECT pg_try_advisory_lock{}({})",
                              sharing_ == Sharing::WithWorkers ? "_shared" : "",
                              lock_key(location_, Lock::Process)))
            .at(0) != "t") {
      writing_.reset();
      fail(fmt::format("the store {} is in use by another process that writes to it", location_.name),
           "Only crawls and rendering can share it: wait for that one to end, or stop it.");
    }
    return *writing_;
  }

 private:
  /// Runs `change` in a write transaction. Those are serialised, so each sees all earlier ones, as with LMDB.
  void transact(const std::function<void(Connection&)>& change) {
    Connection& connection = writing();
    try {
      connection.run(fmt::format("BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({})",
                                 lock_key(location_, Lock::Transaction)));
      change(connection);
      connection.run("COMMIT");
    } catch (...) {
      connection.roll_back();
      throw;
    }
  }

  std::shared_ptr<Pool> pool_;
  const Location& location_;
  Access access_;
  Sharing sharing_;
  std::unique_ptr<Connection> writing_;
};

}  // namespace

bool store_exists(const std::string& location) {
  const Location parsed(location);
  Connection connection(parsed);
  return !tables_in(connection, parsed).empty();
}

std::unique_ptr<Backend> open_store(const std::string& location, Access access, Sharing sharing) {
  return std::make_unique<PostgresStore>(location, access, sharing);
}

Sizes compact(const std::string& location) {
  PostgresStore store(location, Access::Write, Sharing::Alone);
  Connection& connection = store.writing();
  Sizes sizes;
  for (std::size_t table = 0; table < kTableCount; ++table) {
    const std::string name = table_name(static_cast<Table>(table));
    const auto size = [&] {
      return static_cast<std::uint64_t>(
          parse_integer(connection.run(fmt::format("SELECT pg_total_relation_size('{}')", name)).at(0))
              .value());
    };
    sizes.before += size();
    connection.run("VACUUM FULL " + name);
    sizes.after += size();
  }
  return sizes;
}

}  // namespace wikicrawl::postgres
