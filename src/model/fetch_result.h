#pragma once

#include <variant>

#include "model/stored_page.h"

// What became of a queued URL.
namespace wikicrawl {

/// Whether a response asks for a login, and whether the wiki does or a server in front of it.
enum class LoginDemand : std::uint8_t {
  None,
  ByServer,
  ByWiki,
  ByWikiAgain,  ///< It takes the reader for anonymous, on a page that the credentials once opened.
};

struct PageLinks {
  Strings internal;
  Strings outside;  ///< To other sites than the page's.
  bool are_wiki_pages = false;

  [[nodiscard]] bool empty() const { return internal.empty() && outside.empty(); }
};

/// A page responded. It is either stored or skipped, and its links count in both cases.
struct Fetched {
  /// The page's own, which differs from the requested one after a wiki redirect. May be empty.
  std::string url;
  std::variant<Skip, PackedPage> content;
  PageLinks links;
  std::int64_t revision = 0;
  /// It has another title than the requested one, and no wiki redirect explains that.
  bool is_other_page = false;
  std::uint64_t series_digest = 0;     ///< See digest_in_series(). 0 on a wiki.
  std::optional<PackedRawPage> raw{};  ///< Of a text request, or of an article that a filter leaves out.
  /// It is skipped for a noindex that may be the wiki's index delay. Its links count only if it is.
  bool may_be_indexed_later = false;
  Strings
      wanted_texts{};  ///< The text requests for pages that its rendering has read, and the store may lack.
  std::int64_t edited_at = 0;  ///< Of the revision, if the source tells.

  [[nodiscard]] const PackedPage* page() const { return std::get_if<PackedPage>(&content); }
};

inline Fetched forbidden_page() {
  return {.content = Skip{SkipReason::Forbidden, "the wiki denies access to it"}};
}

struct Redirected {
  std::string target;
  std::int64_t revision = 0;   ///< That of the wiki's own redirect page, if it is known.
  bool is_confirmed = false;   ///< The wiki made it, as opposed to a server in front of it.
  std::int64_t edited_at = 0;  ///< As in Fetched.
};

struct Gone {
  std::string reason;
  bool is_confirmed = false;  ///< It is the wiki's own "no such page".
};

/// A rule excluded the URL before any request.
struct Rejected {
  Skip skip;
};

/// It uses up an attempt.
struct Failed {
  std::string reason;
  bool is_final = false;    ///< Another attempt would not help.
  bool is_refusal = false;  ///< The site denies access to a listing.
};

/// The request failed through no fault of the page, so it is put back with its attempts intact.
struct Deferred {
  std::string reason;
  bool keeps_place = false;  ///< It is tried again at once, and not after the others.
};

/// Its latest change is too new for --min-edit-age, so it was not requested.
struct HeldBack {};

/// The stored page is still current.
struct Unchanged {};

/// A listing's URL responded.
struct Listed {
  ListingBatch batch;
};

/// Its earlier result came from a broken site, so it is queued again.
struct Retracted {};

/// It is about to be requested, and is suspected of having killed a worker.
struct Attempting {};

using FetchResult = std::variant<Deferred, Fetched, Redirected, Gone, Rejected, Failed, Unchanged, Listed,
                                 Retracted, Attempting, HeldBack>;

struct UrlUpdate {
  UrlId id = 0;
  FetchResult result;
  std::int64_t answered_at = 0;  ///< By the site's clock; 0 without a response.
};

}  // namespace wikicrawl
