#include "store/lmdb/data_file.h"

#include <fcntl.h>
#include <lmdb.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <filesystem>
#include <ranges>

#include "base/error.h"

namespace wikicrawl::lmdb {
namespace {

// A page is its number, in LMDB 1.0 its commit's, flags, the end of its list of node offsets, that list, and
// its nodes. A node is a size or a page number, flags, the key's size, the key, and the value or the number
// of its first page.
constexpr std::size_t kNodeHeaderBytes = 8;
constexpr std::uint64_t kBranch = 1;
constexpr std::uint64_t kLeaf = 2;
constexpr std::uint64_t kValueHasOwnPages = 1;
constexpr std::uint64_t kNoRoot = UINT64_MAX;
constexpr std::size_t kTreeBytes = 48;

/// Reads a little-endian number. Bytes past the end read as 0.
std::uint64_t number_at(std::string_view bytes, std::size_t offset, std::size_t width) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t number = 0;
  if (offset + width <= bytes.size()) std::memcpy(&number, bytes.data() + offset, width);
  return number;
}

}  // namespace

std::optional<std::vector<std::uint64_t>> read_free_list(std::string_view value) {
  const std::uint64_t count = number_at(value, 0, 8);
  if (count >= value.size() / 8) return std::nullopt;
  std::vector<std::uint64_t> pages;
  for (std::uint64_t i = 1; i <= count; ++i) {
    const std::uint64_t page = number_at(value, i * 8, 8);
    if (page < 2 || (!pages.empty() && page >= pages.back())) return std::nullopt;
    pages.push_back(page);
  }
  return pages;
}

DataFile::DataFile(const std::string& path) : file_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (!file_) fail(fmt::format("cannot read {}: {}", path, system_message(errno)));
  size_ = std::filesystem::file_size(path);
  page_size_ = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  // With both headers lost, it is most likely a file of the LMDB that this program has.
  const bool has_new_lmdb = MDB_VERSION_MAJOR >= 1;
  for (const Layout& layout :
       {has_new_lmdb ? kOldLayout : kNewLayout, has_new_lmdb ? kNewLayout : kOldLayout}) {
    layout_ = layout;
    read_commits();
    if (!commits_.empty()) break;
  }
  page_count_ = size_ / page_size_;
}

void DataFile::read_commits() {
  for (const std::uint64_t page : {0U, 1U}) {
    constexpr std::uint64_t kMagic = 0xBEEF'C0DE;
    const std::size_t trees_at = layout_.header_bytes + 24;
    const std::size_t end_at = trees_at + (2 * kTreeBytes);
    const std::string header = read(page * page_size_, end_at + 16);
    const std::uint64_t size = number_at(header, trees_at, 4);
    const bool is_old_format = number_at(header, layout_.header_bytes + 4, 4) == 1;
    if (number_at(header, layout_.header_bytes, 4) != kMagic || is_old_format != (layout_.offset_base == 0) ||
        !std::has_single_bit(size) || size < 4096)
      continue;
    if (page == 0) page_size_ = size;
    commits_.push_back({tree_in(header.substr(trees_at)), tree_in(header.substr(trees_at + kTreeBytes)),
                        number_at(header, end_at, 8), number_at(header, end_at + 8, 8)});
  }
  std::ranges::sort(commits_, std::greater{}, &Commit::number);
}

std::uint64_t DataFile::kind_of(std::string_view page) const {
  return number_at(page, layout_.header_bytes - 6, 2);
}

std::vector<std::string_view> DataFile::nodes_of(std::string_view page) const {
  const auto offset_at = [&](std::size_t at) {
    return std::min<std::size_t>(layout_.offset_base + number_at(page, at, 2), page.size());
  };
  std::vector<std::string_view> nodes;
  const std::size_t end = offset_at(layout_.header_bytes - 4);
  for (std::size_t at = layout_.header_bytes; at + 2 <= end; at += 2)
    nodes.push_back(page.substr(offset_at(at)));
  return nodes;
}

DataFile::Tree DataFile::tree_in(std::string_view value) {
  return {number_at(value, 32, 8), number_at(value, 40, 8)};
}

std::string DataFile::read(std::uint64_t offset, std::uint64_t size) const {
  if (offset > size_ || size > size_ - offset) return "";
  std::string bytes(size, '\0');
  return pread(file_.get(), bytes.data(), size, static_cast<off_t>(offset)) == static_cast<ssize_t>(size)
             ? bytes
             : "";
}

std::string DataFile::read_page(std::uint64_t number) const {
  const std::string page = number >= 2 && number < page_count_ ? read(number * page_size_, page_size_) : "";
  return number_at(page, 0, 8) == number ? page : "";
}

bool DataFile::walk(const Tree& tree, std::vector<bool>& used, const Visit& visit) const {
  bool is_whole = true;
  std::vector<std::uint64_t> pending;
  if (tree.root != kNoRoot) pending.push_back(tree.root);
  while (!pending.empty()) {
    const std::uint64_t number = pending.back();
    pending.pop_back();
    const std::string page = read_page(number);
    if ((kind_of(page) != kBranch && kind_of(page) != kLeaf) || used[number]) {
      is_whole = false;
      continue;
    }
    used[number] = true;
    if (kind_of(page) == kLeaf) {
      is_whole &= visit_records(page, &used, visit);
      continue;
    }
    const std::vector<std::string_view> nodes = nodes_of(page);
    for (const auto& node : std::views::reverse(nodes)) pending.push_back(number_at(node, 0, 6));
  }
  return is_whole;
}

void DataFile::visit_leaf(std::uint64_t number, const Visit& visit) const {
  if (const std::string page = read_page(number); kind_of(page) == kLeaf) visit_records(page, nullptr, visit);
}

bool DataFile::visit_records(std::string_view leaf, std::vector<bool>* used, const Visit& visit) const {
  bool is_whole = true;
  for (const std::string_view node : nodes_of(leaf)) {
    const std::uint64_t size = number_at(node, 0, 4);
    const std::uint64_t key_size = number_at(node, 6, 2);
    const std::size_t value_at = kNodeHeaderBytes + key_size;
    const bool has_own_pages = (number_at(node, 4, 2) & kValueHasOwnPages) != 0;
    const std::uint64_t first = has_own_pages ? number_at(node, value_at, 8) : 0;
    if (key_size == 0 || value_at + (has_own_pages ? 8 : size) > node.size() || first >= page_count_) {
      is_whole = false;
      continue;
    }
    const std::string_view key = node.substr(kNodeHeaderBytes, key_size);
    if (!has_own_pages) {
      visit(key, node.substr(value_at, size));
      continue;
    }
    const std::string pages = read(first * page_size_, layout_.header_bytes + size);
    if (pages.empty() || number_at(pages, 0, 8) != first) {
      is_whole = false;
      continue;
    }
    for (std::uint64_t at = 0;
         used != nullptr && at < pages.size() && first + (at / page_size_) < page_count_; at += page_size_)
      (*used)[first + (at / page_size_)] = true;
    visit(key, std::string_view(pages).substr(layout_.header_bytes));
  }
  return is_whole;
}

}  // namespace wikicrawl::lmdb
