#include "http/cookie_jar.h"

#include <curl/curl.h>

#include "base/error.h"

namespace wikicrawl {

CookieJar::CookieJar(const Strings& cookies)
    : share_(curl_share_init(), [](void* share) { curl_share_cleanup(static_cast<CURLSH*>(share)); }),
      handle_(curl_easy_init(), [](void* handle) { curl_easy_cleanup(handle); }) {
  bool is_ready = share_ && handle_ &&
                  curl_share_setopt(static_cast<CURLSH*>(share()), CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE) ==
                      CURLSHE_OK &&
                  curl_easy_setopt(handle_.get(), CURLOPT_SHARE, share()) == CURLE_OK;
  for (const std::string& cookie : cookies)
    is_ready = is_ready && curl_easy_setopt(handle_.get(), CURLOPT_COOKIELIST, cookie.c_str()) == CURLE_OK;
  if (!is_ready) fail("libcurl cannot keep cookies", "Use a build of it that can.");
}

Strings CookieJar::values() const {
  curl_slist* lines = nullptr;
  curl_easy_getinfo(handle_.get(), CURLINFO_COOKIELIST, &lines);
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> owner(lines, curl_slist_free_all);
  Strings values;
  for (const curl_slist* line = lines; line != nullptr; line = line->next)
    values.emplace_back(split(line->data, '\t').back());
  return values;
}

}  // namespace wikicrawl
