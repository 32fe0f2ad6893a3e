#pragma once

#include <string>

namespace wikicrawl {

/// Returns the file of certificates to trust: `given`, or that of SSL_CERT_FILE, or the distribution's. It is
/// empty if there is none, which leaves the choice to libcurl.
std::string trusted_certificates(const std::string& given);

}  // namespace wikicrawl
