#include "importing/revisits.h"

#include "store/record_format.h"

namespace wikicrawl {

void resolve_revisits(std::vector<ImportedPage>& pages, const Store& store) {
  for (ImportedPage& revisit : pages) {
    if (revisit.same_as.empty()) continue;
    const std::string url = Url::parse(revisit.same_as).value_or(Url{}).normalised().str();
    const auto earlier = std::ranges::find_if(pages, [&](const ImportedPage& page) {
      const bool is_meant = revisit.payload_digest.empty() || page.payload_digest.empty()
                                ? page.url == url
                                : page.payload_digest == revisit.payload_digest;
      const auto* response = std::get_if<Response>(&page.body);
      return is_meant && page.same_as.empty() && (response == nullptr || response->status == 200);
    });
    const auto snapshot = store.snapshot();
    if (earlier != pages.end()) {
      revisit.body = earlier->body;
      revisit.is_unreadable = earlier->is_unreadable;
    } else if (const auto head = snapshot->page(url)) {
      revisit.body = unpack_original(snapshot->page_part(head->id, PagePart::Original)).body;
    } else {
      revisit.is_unreadable = true;
    }
  }
}

}  // namespace wikicrawl
