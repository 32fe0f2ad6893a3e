#include "wikitext/page_cache.h"

#include "wikitext/preprocess/preprocessor.h"
#include "wikitext/variants/script_converter.h"

namespace wikicrawl::wikitext {
namespace {

// A tree can take many times the bytes of its text.
constexpr std::size_t kMostCachedBytes = 8 << 20;
constexpr std::size_t kMostBytesOfARendering = 32 << 20;
constexpr std::size_t kBytesOfAnEntry = 64;

bool can_be_in_source(const Title& title, PageState& state, const PageSource* source) {
  if ((!title.interwiki.empty() && !title.is_in_library()) || title.namespace_id < 0 || title.text.empty())
    return false;
  state.depends_on(title.namespace_id == 0 ? RenderInputs::Anything : RenderInputs::NonArticles);
  if (source != nullptr) state.reads.push_back(hash_of_page(title.namespace_id, title.text));
  return source != nullptr;
}

}  // namespace

Nodes PageCache::Page::tree(const SiteConfig& site) const {
  if (!tree_) tree_ = preprocess(source.text, Reading::AsTemplate, site);
  return *tree_;
}

void PageCache::begin_rendering() {
  ++rendering_;
  bytes_of_rendering_ = 0;
  if (bytes_ < kMostCachedBytes) return;
  pages_.clear();
  bytes_ = 0;
}

const PageCache::Page* PageCache::read(const Title& title, PageState& state) {
  if (!can_be_in_source(title, state, source_)) return nullptr;
  const auto [entry, is_new] = pages_.try_emplace(title.key());
  if (is_new) {
    std::optional<SourceText> source = source_->read(title);
    bytes_ += kBytesOfAnEntry + (source ? source->text.size() : 0);
    entry->second.is_unknown = source_->is_unknown(title, site_.full_text(title), true);
    if (source)
      entry->second.page = std::make_unique<Page>(Title{title.namespace_id, title.text, "", title.interwiki},
                                                  std::move(*source));
  }
  if (entry->second.is_unknown) note_unknown(title, state);
  if (entry->second.is_unknown && title.namespace_id == 0)
    state.note_failure(RenderProblem::Kind::Unanswered,
                       "the wikitext of an article that is stored as HTML, or left out");
  Page* page = entry->second.page.get();
  if (page == nullptr || page->last_rendering_ == rendering_) return page;
  if (bytes_of_rendering_ + page->source.text.size() > kMostBytesOfARendering) {
    pages_.erase(entry);
    throw LimitExceeded("the page reads over 32 MiB of other pages");
  }
  bytes_of_rendering_ += page->source.text.size();
  page->last_rendering_ = rendering_;
  return page;
}

const PageCache::Page* PageCache::read_module(const Title& title, PageState& state) {
  const Page* page = read(title, state);
  if (page != nullptr) state.reads.back() = hash_of_code(state.reads.back());
  return page;
}

void PageCache::note_line_numbers(PageState& state) const {
  if (source_ != nullptr) state.reads.push_back(kHashOfLineNumbers);
}

const PageCache::Page* PageCache::read_through_redirects(const Title& title, PageState& state) {
  constexpr int kMostRedirects = 2;
  const Page* page = read(title, state);
  // Where a language has two scripts, a title in one also finds the page in the other.
  for (const std::string& variant : page == nullptr && source_ != nullptr
                                        ? script_variants(before(site_.language.code(), "-"))
                                        : Strings{}) {
    const Title other{title.namespace_id, ScriptConverter::to(variant)->convert(title.text), "",
                      title.interwiki};
    if (page == nullptr && other.text != title.text) page = read(other, state);
  }
  for (int step = 0; step < kMostRedirects && page != nullptr && !page->source.redirect.empty(); ++step) {
    const auto target = site_.parse_title(page->source.redirect);
    page = target ? read(*target, state) : nullptr;
  }
  return page;
}

bool PageCache::has_all_templates(PageState& state) const {
  if (source_ != nullptr) state.reads.push_back(kHashOfHavingAllTemplates);
  return source_ != nullptr && source_->has_all_templates();
}

bool PageCache::exists(const Title& title, PageState& state) const {
  if (!can_be_in_source(title, state, source_)) return false;
  if (source_->is_unknown(title, site_.full_text(title), false)) note_unknown(title, state);
  return source_->exists(title);
}

void PageCache::note_unknown(const Title& title, PageState& state) const {
  constexpr std::size_t kMostOnAPage = 1000;
  ++state.unknown_reads;
  if (state.unknown_pages.size() < kMostOnAPage)
    state.unknown_pages.emplace(site_.full_text(title), title.namespace_id);
}

}  // namespace wikicrawl::wikitext
