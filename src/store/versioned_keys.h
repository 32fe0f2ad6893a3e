#pragma once

#include "store/backend.h"
#include "store/checksums.h"

namespace wikicrawl {

/// The tables of one transaction as the current format has them, whatever format the store is in. It adds
/// and verifies the checksums: a read of a damaged record throws Error.
class VersionedKeys final : public KeyValues {
 public:
  /// Throws NewerStore, as another process may have migrated the store since it was opened.
  VersionedKeys(KeyValues& stored, const std::string& location);

  [[nodiscard]] std::optional<std::string_view> get(Table table, std::string_view key) const override;
  void scan_from(Table table, std::string_view prefix, std::string_view first,
                 const Visit& visit) const override;
  void scan_firsts(Table table, std::size_t prefix_size, const Visit& visit) const override;
  [[nodiscard]] bool is_remote() const override { return stored_.is_remote(); }
  [[nodiscard]] std::optional<std::uint64_t> recorded_count(Table table) const override;
  void set_read_ahead(bool is_on) const override { stored_.set_read_ahead(is_on); }
  void check_free_space() const override { stored_.check_free_space(); }
  void prefetch(Table table, const Strings& keys) const override;

  void put(Table table, std::string_view key, std::string_view value) override;
  std::optional<std::string_view> put_if_new(Table table, std::string_view key,
                                             std::string_view value) override;
  void erase(Table table, std::string_view key) override { stored_.erase(table, key); }
  void clear(Table table) override { stored_.clear(table); }

 private:
  [[nodiscard]] bool has_table(Table table) const { return spec_of(table).since_format <= format_; }

  [[nodiscard]] std::string_view unwrap(Table table, std::string_view key, std::string_view stored) const;

  KeyValues& stored_;
  std::uint32_t format_;
  ChecksumRange checksums_;
};

}  // namespace wikicrawl
