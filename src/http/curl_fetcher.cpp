#include <curl/curl.h>
#include <netdb.h>

#include <array>
#include <cmath>
#include <map>
#include <thread>

#include "base/error.h"
#include "base/strings.h"
#include "http/certificates.h"
#include "http/cookie_jar.h"
#include "http/fetcher.h"
#include "url/host.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kMaxHeaderBytes = 256 << 10;

void check(CURLMcode code) {
  if (code != CURLM_OK)
    fail(fmt::format("libcurl failed: {}", curl_multi_strerror(code)), "Resume the crawl.");
}

/// One request, from its start to its Response.
class Transfer {
 public:
  Transfer(const Request& request, const FetcherOptions& options, FetchEvents& events)
      : max_bytes_(request.max_bytes),
        host_(request.url.host),
        port_(parse_integer(request.url.port).value_or(request.url.scheme == "https" ? 443 : 80)),
        public_only_(request.public_only),
        may_send_(request.may_send),
        take_body_(request.take_body),
        html_only_(request.html_only),
        events_(events),
        cookies_(request.cookies) {
    // A range of a file must be one of its own bytes.
    curl_slist_append(headers_.get(), take_body_ ? "Accept-Encoding: identity" : "Accept-Encoding: gzip");
    for (const std::string& header : request.headers) curl_slist_append(headers_.get(), header.c_str());
    if (!handle_) fail("libcurl cannot start a request", "Check the free memory.");
    response_.id = request.id;
    set(CURLOPT_URL, request.url.str().c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_USERAGENT, options.user_agent.c_str());
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_2TLS));
    set(CURLOPT_HTTP_CONTENT_DECODING, 0L);  // Worker threads decompress, and the store keeps these bytes.
    const long milliseconds = std::max(1L, std::lround(std::min(options.timeout.count(), 2e6) * 1000));
    set(take_body_ ? CURLOPT_CONNECTTIMEOUT_MS : CURLOPT_TIMEOUT_MS, milliseconds);
    set(CURLOPT_LOW_SPEED_LIMIT, take_body_ ? 1L : 0L);
    set(CURLOPT_LOW_SPEED_TIME, (milliseconds / 1000) + 1);
    if (!request.form.empty()) set(CURLOPT_COPYPOSTFIELDS, request.form.c_str());
    if (cookies_) {
      set(CURLOPT_SHARE, cookies_->share());
      set(CURLOPT_COOKIEFILE, "");  // No file: this only switches cookies on.
    }
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TCP_KEEPALIVE, 1L);
    set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    set(CURLOPT_ERRORBUFFER, error_buffer_.data());
    set(CURLOPT_PREREQFUNCTION, &Transfer::on_sending);
    set(CURLOPT_HEADERFUNCTION, &Transfer::on_header);
    set(CURLOPT_WRITEFUNCTION, &Transfer::on_body);
    set(CURLOPT_OPENSOCKETFUNCTION, &Transfer::on_connecting);
    for (const CURLoption data :
         {CURLOPT_OPENSOCKETDATA, CURLOPT_PREREQDATA, CURLOPT_HEADERDATA, CURLOPT_WRITEDATA})
      set(data, this);
    if (request.url.scheme == "https") set(CURLOPT_PIPEWAIT, 1L);
    if (const std::string file = request.url.scheme == "https" ? trusted_certificates(options.ca_file) : "";
        !file.empty())
      set(CURLOPT_CAINFO, file.c_str());
    if (is_loopback(request.url.host)) set(CURLOPT_NOPROXY, "*");
  }

  [[nodiscard]] CURL* handle() const { return handle_.get(); }

  Response finish(CURLcode code) {
    if (code == CURLE_OK || unwanted_) return std::move(response_);
    if (!refused_address_.empty() && !sent_) {
      give_up(FetchError::PrivateAddress,
              refused_address_ + " is a private address, to which a crawl of a public site never connects");
    } else if (response_.error == FetchError::None) {
      const bool untrusted = code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE;
      give_up(untrusted ? FetchError::Certificate : FetchError::Network,
              error_buffer_[0] != '\0' ? error_buffer_.data() : curl_easy_strerror(code));
    }
    return std::move(response_);
  }

 private:
  template <typename Value>
  void set(CURLoption option, Value value) {
    const CURLcode code = curl_easy_setopt(handle_.get(), option, value);
    if (code != CURLE_OK)
      fail(fmt::format("libcurl refuses an option: {}", curl_easy_strerror(code)),
           "Use libcurl 7.85 or later.");
  }

  void give_up(FetchError error, std::string text) {
    response_.error = error;
    response_.error_text = std::move(text);
  }

  /// Checks the actual address being connected to, so DNS rebinding cannot bypass the check.
  static curl_socket_t on_connecting(void* self, curlsocktype /*purpose*/, curl_sockaddr* peer) {
    auto& transfer = *static_cast<Transfer*>(self);
    std::array<char, NI_MAXHOST> address{};
    std::array<char, NI_MAXSERV> port{};
    if (getnameinfo(&peer->addr, peer->addrlen, address.data(), address.size(), port.data(), port.size(),
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
      return CURL_SOCKET_BAD;
    // A different port means the user's proxy, which resolves names itself.
    const std::string target = parse_integer(port.data()) == transfer.port_ ? address.data() : transfer.host_;
    if (transfer.public_only_ && is_private_address(target)) {
      transfer.refused_address_ = target;
      return CURL_SOCKET_BAD;
    }
    return socket(peer->family, peer->socktype | SOCK_CLOEXEC, peer->protocol);
  }

  /// libcurl resends at once when a reused connection has died, which would break the interval.

  static int on_sending(void* self, char* address, char* /*local_ip*/, int port, int /*local_port*/) {
    auto& transfer = *static_cast<Transfer*>(self);
    if (port == transfer.port_) transfer.response_.address = address;
    // A connection to a proxy may be reused for any host.
    if (transfer.public_only_ && is_private_address(port == transfer.port_ ? address : transfer.host_)) {
      transfer.refused_address_ = transfer.host_;
      return CURL_PREREQFUNC_ABORT;
    }
    if (std::exchange(transfer.sent_, true)) {
      transfer.give_up(FetchError::Network, "the connection was closed without a response");
      return CURL_PREREQFUNC_ABORT;
    }
    if (transfer.may_send_ && !transfer.may_send_()) {
      transfer.give_up(FetchError::Network, "the request was withdrawn");
      return CURL_PREREQFUNC_ABORT;
    }
    transfer.events_.sent.push_back(transfer.response_.id);
    return CURL_PREREQFUNC_OK;
  }

  static std::size_t on_header(char* data, std::size_t /*one*/, std::size_t size, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    Response& response = transfer.response_;
    const std::string_view line(data, size);
    transfer.header_bytes_ += size;
    if (transfer.header_bytes_ > kMaxHeaderBytes) {
      transfer.give_up(FetchError::TooLarge,
                       fmt::format("the headers are over {} KiB", kMaxHeaderBytes >> 10U));
      return 0;
    }
    if (line.starts_with("HTTP/")) {  // A second one follows an interim response such as 103.
      response.headers.clear();
      response.status = static_cast<int>(parse_integer(after(line, " ").substr(0, 3)).value_or(0));
    } else if (trim(line).empty() && response.status >= 400 && response.body.empty()) {
      transfer.events_.error_heads.push_back(response);
    } else if (contains(line, ":")) {
      response.headers.push_back({ascii_lower(trim(before(line, ":"))), std::string(trim(after(line, ":")))});
    }
    return size;
  }

  static std::size_t on_body(char* data, std::size_t /*one*/, std::size_t size, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    Response& response = transfer.response_;
    if (transfer.take_body_ && response.is_success())
      return transfer.take_body_(response, {data, size}) ? size : 0;
    if (response.body.empty() && transfer.html_only_ && response.is_success() && !response.may_be_html()) {
      transfer.unwanted_ = true;
      return 0;
    }
    if (response.body.size() + size > transfer.max_bytes_) {
      transfer.give_up(FetchError::TooLarge,
                       fmt::format("the response is over {} MiB", transfer.max_bytes_ >> 20U));
      return 0;
    }
    response.body.append(data, size);
    return size;
  }

  std::array<char, CURL_ERROR_SIZE> error_buffer_{};
  Response response_;
  std::size_t header_bytes_ = 0;
  std::size_t max_bytes_;
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{curl_slist_append(nullptr, "Expect:"),
                                                                       curl_slist_free_all};
  std::string host_;
  std::int64_t port_;
  bool public_only_;
  std::string refused_address_;
  std::function<bool()> may_send_;
  std::function<bool(const Response&, std::string_view)> take_body_;
  bool html_only_;
  bool sent_ = false;
  bool unwanted_ = false;
  FetchEvents& events_;
  std::shared_ptr<CookieJar> cookies_;  ///< It must outlive the handle.
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
};

class CurlFetcher final : public Fetcher {
 public:
  explicit CurlFetcher(FetcherOptions options) : options_(std::move(options)) {
    if (!multi_) fail("libcurl cannot start", "Check the free memory.");
    // By default the connection cache shrinks with the number of open requests, and so would drop connections
    // between requests.
    check(curl_multi_setopt(multi_.get(), CURLMOPT_MAXCONNECTS, 256L));
  }
  CurlFetcher(const CurlFetcher&) = delete;
  CurlFetcher& operator=(const CurlFetcher&) = delete;

  ~CurlFetcher() override {
    for (const auto& [handle, transfer] : transfers_) curl_multi_remove_handle(multi_.get(), handle);
  }

  void start(const Request& request) override {
    auto transfer = std::make_unique<Transfer>(request, options_, events_);
    CURL* handle = transfer->handle();
    transfers_.emplace(handle, std::move(transfer));
    check(curl_multi_add_handle(multi_.get(), handle));
  }

  FetchEvents wait(Seconds limit) override {
    // Polling has millisecond resolution. Rounding up would lower the rate, so sleep for the last fraction.
    const auto milliseconds = static_cast<int>(std::clamp(limit.count(), 0.0, 3600.0) * 1000);
    if (milliseconds == 0) std::this_thread::sleep_for(limit);
    check(curl_multi_poll(multi_.get(), nullptr, 0, milliseconds, nullptr));
    int count = 0;
    check(curl_multi_perform(multi_.get(), &count));
    while (const CURLMsg* message = curl_multi_info_read(multi_.get(), &count)) {
      const auto done = transfers_.extract(message->easy_handle);
      events_.finished.push_back(done.mapped()->finish(message->data.result));
      check(curl_multi_remove_handle(multi_.get(), done.key()));
    }
    return std::exchange(events_, {});
  }

  void wake() override { curl_multi_wakeup(multi_.get()); }

 private:
  FetcherOptions options_;
  FetchEvents events_;
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{curl_multi_init(), curl_multi_cleanup};
  std::map<CURL*, std::unique_ptr<Transfer>> transfers_;
};

}  // namespace

std::unique_ptr<Fetcher> make_curl_fetcher(FetcherOptions options) {
  static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (initialised != CURLE_OK) fail(fmt::format("libcurl cannot start: {}", curl_easy_strerror(initialised)));
  return std::make_unique<CurlFetcher>(std::move(options));
}

}  // namespace wikicrawl
