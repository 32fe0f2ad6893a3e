#include "http/certificates.h"

#include <unistd.h>

#include <cstdlib>

namespace wikicrawl {

// A bundled libcurl knows only the path of the distribution that it was built on.
std::string trusted_certificates(const std::string& given) {
  if (!given.empty()) return given;
  const char* named = std::getenv("SSL_CERT_FILE");  // NOLINT(concurrency-mt-unsafe): it is only read
  if (named != nullptr && *named != '\0') return named;
  for (const char* path : {
           "/etc/ssl/certs/ca-certificates.crt",                 // Debian, Ubuntu, Arch, Gentoo, NixOS
           "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Fedora, Red Hat
           "/etc/pki/tls/certs/ca-bundle.crt",                   // Amazon Linux, older Red Hat
           "/etc/ssl/ca-bundle.pem",                             // SUSE
           "/etc/ssl/cert.pem",                                  // Void
       }) {
    if (access(path, R_OK) == 0) return path;
  }
  return "";
}

}  // namespace wikicrawl
