#include "http/service_client.h"

#include <curl/curl.h>

#include <array>

#include "base/error.h"
#include "http/certificates.h"
#include "url/host.h"

namespace wikicrawl {
namespace {

std::size_t append(char* data, std::size_t /*one*/, std::size_t size, void* body) {
  static_cast<std::string*>(body)->append(data, size);
  return size;
}

}  // namespace

ServiceClient::ServiceClient(Options options)
    : options_(std::move(options)), handle_(curl_easy_init(), curl_easy_cleanup) {
  if (!handle_) fail("libcurl cannot start a request", "Check the free memory.");
}

ServiceClient::~ServiceClient() = default;

Response ServiceClient::send(const char* method, const Url& url, const char* content_type,
                             std::string_view body) {
  constexpr long kTimeoutSeconds = 300;
  Response response;
  std::array<char, CURL_ERROR_SIZE> error{};
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(nullptr, fmt::format("Content-Type: {}", content_type).c_str()), curl_slist_free_all);
  curl_slist_append(headers.get(), "Expect:");
  for (const std::string& header : options_.headers) curl_slist_append(headers.get(), header.c_str());

  const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(handle_.get(), option, value); };
  set(CURLOPT_URL, url.str().c_str());
  set(CURLOPT_CUSTOMREQUEST, method);
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_WRITEFUNCTION, append);
  set(CURLOPT_WRITEDATA, &response.body);
  set(CURLOPT_ERRORBUFFER, error.data());
  set(CURLOPT_TIMEOUT, kTimeoutSeconds);
  set(CURLOPT_CONNECTTIMEOUT, kTimeoutSeconds / 10);
  set(CURLOPT_NOSIGNAL, 1L);
  if (!body.empty()) {
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
    set(CURLOPT_POSTFIELDS, body.begin());
  }
  if (!options_.user.empty()) {
    set(CURLOPT_USERNAME, options_.user.c_str());
    set(CURLOPT_PASSWORD, options_.password.c_str());
  }
  if (const std::string file = trusted_certificates(options_.ca_file); !file.empty())
    set(CURLOPT_CAINFO, file.c_str());
  if (is_loopback(url.host)) set(CURLOPT_NOPROXY, "*");

  const CURLcode code = curl_easy_perform(handle_.get());
  long status = 0;
  curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
  curl_easy_reset(handle_.get());
  response.status = static_cast<int>(status);
  if (code != CURLE_OK) {
    response.error = FetchError::Network;
    response.error_text = error[0] != '\0' ? error.data() : curl_easy_strerror(code);
  }
  return response;
}

}  // namespace wikicrawl
