#include "http/fetcher.h"

#include <netinet/in.h>
#include <sys/socket.h>

#include "base/files.h"
#include "support/check.h"

namespace wikicrawl::testing {
namespace {

TEST(Fetcher, ConnectsToNoPrivateAddressWhenToldSo) {
  const FileDescriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  auto* name = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  ASSERT_TRUE(bind(listener.get(), name, size) == 0 && listen(listener.get(), 4) == 0 &&
              getsockname(listener.get(), name, &size) == 0);

  const auto fetcher = make_curl_fetcher({"test", Seconds(0.1)});
  for (const bool public_only : {true, false}) {
    fetcher->start({.id = 1,
                    .url = require_url("http://127.0.0.1:" + std::to_string(ntohs(address.sin_port))),
                    .public_only = public_only});
    std::vector<Response> finished;
    while (finished.empty()) finished = fetcher->wait(Seconds(0.01)).finished;
    EXPECT_EQ(finished[0].error, public_only ? FetchError::PrivateAddress : FetchError::Network);
    EXPECT_EQ(finished[0].address, public_only ? "" : "127.0.0.1");
    EXPECT_EQ(static_cast<bool>(FileDescriptor(accept(listener.get(), nullptr, nullptr))), !public_only);
  }
}

}  // namespace
}  // namespace wikicrawl::testing
