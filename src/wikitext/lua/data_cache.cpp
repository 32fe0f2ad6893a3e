#include "wikitext/lua/data_cache.h"

#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

void pay_once(Usage& usage, const LoadedData& data) {
  constexpr std::size_t kMostBytes = 128 << 20;
  if (!usage.data.paid.insert(&data).second) return;
  for (const LoadedData* inner : data.loaded) pay_once(usage, *inner);
  usage.data.work += data.work;
  usage.data.bytes += data.tree ? data.tree->bytes() : 0;
  spend_on_script(usage.budget, data.work);
  if (usage.data.bytes > kMostBytes) throw ScriptLimit("a script takes too much memory");
}

void add_sources(const LoadedData& data, tsl::robin_set<const LoadedData*>& seen,
                 std::vector<InputHash>& sources) {
  if (!seen.insert(&data).second) return;
  sources.insert(sources.end(), data.reads.begin(), data.reads.end());
  for (const LoadedData* inner : data.loaded) add_sources(*inner, seen, sources);
}

std::uint64_t digest_of_value(std::string_view module, std::uint64_t value) {
  return combine_hashes(hash64(module), value);
}

}  // namespace

void use_data(Usage& usage, const LoadedData& data) {
  usage.depends_on_page |= data.depends_on_page();
  usage.state->depends_on(data.inputs);
  add_once(usage.data.loaded, &data);
  pay_once(usage, data);
}

ValuesRead::ValuesRead(const DataUsage& usage) {
  std::vector<const LoadedData*> loaded = usage.loaded;
  std::vector<KeyRead> keys(usage.keys.begin(), usage.keys.end());
  // What data of this page alone has read counts as read by the page.
  for (std::size_t i = 0; i < loaded.size(); ++i) {
    const LoadedData& data = *loaded[i];
    if (!data.depends_on_page()) continue;
    for (const LoadedData* inner : data.loaded) add_once(loaded, inner);
    keys.insert(keys.end(), data.keys.begin(), data.keys.end());
  }
  tsl::robin_set<const LoadedData*> seen;
  for (const LoadedData* data : loaded) {
    if (!data->digests) continue;
    add_sources(*data, seen, sources_);
    Module& module = module_for(data->name, data->digests->of(kAllKeys));
    for (const KeyRead& read : keys) {
      if (read.tree == data->tree.get()) module.values.emplace_back(read.key, data->digests->of(read.key));
    }
  }
}

ValuesRead::Module& ValuesRead::module_for(const std::string& name, std::uint64_t whole) {
  const auto found = std::ranges::find(modules_, name, &Module::name);
  return found != modules_.end() ? *found : modules_.emplace_back(Module{name, whole});
}

void ValuesRead::add(const ValuesRead& other) {
  for (const Module& module : other.modules_)
    std::ranges::copy(module.values, std::back_inserter(module_for(module.name, module.whole).values));
  sources_.insert(sources_.end(), other.sources_.begin(), other.sources_.end());
  depends_on_cost |= other.depends_on_cost;
}

DataReads ValuesRead::summary() const {
  constexpr std::size_t kMostKeys = 512;
  DataReads reads{.sources = without_repeats(sources_), .depends_on_cost = depends_on_cost};
  for (const Module& module : modules_) {
    auto values = without_repeats(module.values);
    if (values.size() > kMostKeys) values = {{kAllKeys, module.whole}};
    std::vector<DataKey>& keys = reads.modules.emplace_back(DataReads::Module{module.name}).keys;
    std::uint64_t sum = 0;
    for (const auto& [key, digest] : values) {
      keys.push_back(key);
      sum += digest;
    }
    reads.digest += digest_of_value(module.name, sum);
  }
  std::ranges::sort(reads.modules, {}, &DataReads::Module::name);
  return reads;
}

std::uint64_t digest_of(const LoadedData& data, std::span<const DataKey> keys) {
  std::uint64_t sum = 0;
  for (const DataKey key : keys) sum += data.digests.value().of(key);
  return digest_of_value(data.name, sum);
}

const LoadedData* DataCache::find(std::string_view name) const {
  for (const auto* kept : {&shared_, &of_page_}) {
    if (const auto found = kept->find(name); found != kept->end()) return &found->second;
  }
  return nullptr;
}

const LoadedData& DataCache::add(LoadedData data) {
  if (!data.depends_on_page()) shared_bytes_ += data.tree->bytes();
  const std::string name = data.name;
  return (data.depends_on_page() ? of_page_ : shared_).emplace(name, std::move(data)).first->second;
}

bool DataCache::end_page() {
  constexpr std::size_t kMostBytes = 80 << 20;
  of_page_.clear();
  return shared_bytes_ <= kMostBytes;
}

}  // namespace wikicrawl::wikitext
