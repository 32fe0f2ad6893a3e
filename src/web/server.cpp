#include "web/server.h"

#include <httplib.h>

#include "base/error.h"
#include "base/log.h"
#include "url/percent.h"
#include "web/backend.h"
#include "web/response_cache.h"
#include "web/routes/routes.h"

namespace wikicrawl::web {
namespace {

constexpr std::size_t kCacheBytes = std::size_t{32} << 20U;
constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; worker-src "
    "'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

Reply error_reply(int status, std::string_view reason, std::string_view parameter = "") {
  Reply reply = json_reply(Json::object().set("error", reason).set("parameter", Json::or_null(parameter)));
  reply.status = status;
  return reply;
}

class HttpServer final : public Server {
 public:
  HttpServer(const AccessControl& access, Subject subject, std::function<std::string()> progress)
      : access_(access), subject_(std::move(subject)), progress_(std::move(progress)) {
    // httplib's default options would let a second server share the port.
    http_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    http_.set_tcp_nodelay(true);
    http_.set_keep_alive_timeout(1);  // An idle connection occupies a thread and delays shutdown.
    http_.set_keep_alive_max_count(1000);
    http_.set_default_headers({{"Content-Security-Policy", kPolicy},
                               {"X-Content-Type-Options", "nosniff"},
                               {"Referrer-Policy", "no-referrer"},
                               {"Cross-Origin-Resource-Policy", "same-origin"},
                               {"Cache-Control", "no-store"}});
    http_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      const_cast<httplib::Request&>(request)
          .ranges.clear();  // For some ranges, httplib would read past the body's end.
      send(respond(request), response);
      return httplib::Server::HandlerResponse::Handled;
    });
    const std::string host =
        access.host().starts_with('[') ? access.host().substr(1, access.host().size() - 2) : access.host();
    port_ = access.port() == 0 ? http_.bind_to_any_port(host)
                               : (http_.bind_to_port(host, access.port()) ? access.port() : -1);
    if (port_ < 0)
      fail(fmt::format("cannot listen at {}:{}: {}", access.host(), access.port(), system_message(errno)),
           "Give another address with --listen.");
    thread_ = std::jthread([this] { http_.listen_after_bind(); });
    while (!http_.is_running()) std::this_thread::yield();
  }
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer() override { http_.stop(); }

  [[nodiscard]] std::string url() const override {
    return fmt::format("http://{}:{}/", access_.host(), port_);
  }

  void linger() override {
    constexpr Seconds kLongestPoll{2.5};
    // A page that waits for this server may not have found it yet.
    std::this_thread::sleep_for(started_ + Seconds(1.2) - SystemClock().now());
    if (SystemClock().now() - last_status_request_.load() > kLongestPoll) return;
    current_backend()->is_closing = true;
    std::this_thread::sleep_for(kLongestPoll);
  }

 private:
  Reply respond(const httplib::Request& request) {
    if (!access_.knows_host(request.get_header_value("Host")))
      return error_reply(403, "this server does not accept that host name. Add it with --allow-host.");
    if (!access_.admits(request.get_header_value("Authorization")))
      return error_reply(401, "this server needs its token, as the password or as 'Authorization: Bearer'.");
    if (request.method != "GET" && request.method != "HEAD")
      return error_reply(405, "this server is read-only. Use GET.");
    if (std::optional<Reply> file = page_file(request.path)) return std::move(*file);
    const auto route = std::ranges::find(kRoutes, request.path, &Route::path);
    if (route == kRoutes.end())
      return error_reply(404, "there is no such route. docs/serving.md lists them.");
    if (const std::string site = request.get_header_value("Sec-Fetch-Site");
        site == "cross-site" || site == "same-site")
      return error_reply(403, "another site's page may not use this API.");
    if (route->respond == status_route) last_status_request_ = SystemClock().now();
    try {
      const Parameters parameters(after(request.target, "?"));
      const std::shared_ptr<Backend> backend = current_backend();
      if (!backend->has_store()) {
        const std::string progress = progress_();
        return error_reply(503, "the store does not exist yet" + (progress.empty() ? "." : ": " + progress));
      }
      return run(*route, *backend, request.target, parameters);
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::NotFound) return error_reply(404, error.what());
      if (error.kind() == Error::Kind::Usage)
        return error_reply(400, error.message("--" + error.option()), error.option());
      log::warn("{}: {}", request.path, error.what());
      return error_reply(500, error.what());
    }
  }

  /// Returns the backend, after replacing one whose store is gone. That ends with its last request.
  std::shared_ptr<Backend> current_backend() {
    std::shared_ptr<Backend> old;  // It is destroyed after the lock is released.
    const std::scoped_lock lock(backend_mutex_);
    if (backend_->has_replaced_store()) old = std::exchange(backend_, std::make_shared<Backend>(subject_));
    return backend_;
  }

  Reply run(const Route& route, Backend& backend, const std::string& target, const Parameters& parameters) {
    if (!route.is_cached) return route.respond(backend, parameters);
    const std::string version = backend.corpus().version();
    if (std::optional<Reply> known = cache_.find(version, target)) {
      known->cache = "hit";
      return std::move(*known);
    }
    Reply reply = route.respond(backend, parameters);
    reply.cache = "miss";
    if (reply.is_final && !reply.file) cache_.keep(version, target, reply);
    return reply;
  }

  static void send(Reply reply, httplib::Response& response) {
    response.status = reply.status;
    if (reply.status == 401)
      response.set_header("WWW-Authenticate", R"(Basic realm="wikicrawl", charset="UTF-8")");
    if (reply.status == 405) {
      response.set_header("Allow", "GET, HEAD");
      response.set_header("Connection", "close");
    }
    if (reply.cache != nullptr) response.set_header("X-Cache", reply.cache);
    if (reply.file) {
      const std::string name = percent_encode_all_but(reply.file->name, "");
      response.set_header("Content-Disposition",
                          fmt::format("attachment; filename={}{}", name,
                                      name == reply.file->name ? "" : "; filename*=UTF-8''" + name));
    }
    const auto kept = std::make_shared<Reply>(std::move(reply));
    const std::size_t size = kept->file ? kept->file->size : kept->body.size();
    if (size == 0) return response.set_content("", kept->type);
    // Unlike set_content(), this avoids httplib's compression, which uses the slowest setting.
    response.set_content_provider(
        size, kept->type, [kept](std::size_t offset, std::size_t left, httplib::DataSink& sink) {
          if (!kept->file) return sink.write(&kept->body[offset], left);
          std::string piece(std::min<std::size_t>(left, 1 << 18), '\0');
          const ssize_t got =
              pread(kept->file->file.get(), piece.data(), piece.size(), static_cast<off_t>(offset));
          return got > 0 && sink.write(piece.data(), static_cast<std::size_t>(got));
        });
  }

  AccessControl access_;
  Subject subject_;
  std::function<std::string()> progress_;
  std::mutex backend_mutex_;
  std::shared_ptr<Backend> backend_ = std::make_shared<Backend>(subject_);
  ResponseCache cache_{kCacheBytes};
  const Instant started_ = SystemClock().now();
  std::atomic<Instant> last_status_request_{Instant()};
  httplib::Server http_;
  int port_ = 0;
  std::jthread thread_;  // Last, so it is joined before other members are destroyed.
};

}  // namespace

std::unique_ptr<Server> start_server(const AccessControl& access, const Subject& subject,
                                     std::function<std::string()> progress) {
  return std::make_unique<HttpServer>(access, subject, std::move(progress));
}

}  // namespace wikicrawl::web
