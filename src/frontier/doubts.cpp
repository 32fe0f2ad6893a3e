#include "frontier/doubts.h"

namespace wikicrawl {

MissingReason doubt_about(const UrlRecord& record, const FetchResult& result) {
  if (const auto* gone = std::get_if<Gone>(&result))
    return gone->is_confirmed ? MissingReason::None : MissingReason::NotFound;
  if (const auto* redirect = std::get_if<Redirected>(&result))
    return redirect->is_confirmed ? MissingReason::None : MissingReason::Redirect;
  const auto* fetched = std::get_if<Fetched>(&result);
  if (fetched == nullptr) return MissingReason::None;
  const Skip* skip = std::get_if<Skip>(&fetched->content);
  if (skip != nullptr && skip->reason == SkipReason::Forbidden) return MissingReason::Forbidden;
  const bool is_file = skip != nullptr && skip->reason == SkipReason::NotHtml;
  const bool must_be_a_page = record.is_wiki_page() || record.depth.is_start();
  return fetched->is_other_page || (is_file && must_be_a_page) ? MissingReason::WrongPage
                                                               : MissingReason::None;
}

std::string describe_doubt(const FetchResult& result) {
  if (const auto* gone = std::get_if<Gone>(&result)) return gone->reason + ", but not from the wiki itself";
  if (const auto* redirect = std::get_if<Redirected>(&result))
    return "a redirect to " + redirect->target + ", which the wiki itself did not make";
  const auto& fetched = std::get<Fetched>(result);
  return fetched.is_other_page ? "the page " + fetched.url + " came in its place"
                               : std::get<Skip>(fetched.content).detail;
}

}  // namespace wikicrawl
