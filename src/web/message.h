#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/files.h"
#include "base/json_writer.h"
#include "base/strings.h"
#include "options/arguments.h"
#include "url/url.h"

namespace wikicrawl::web {

/// A request's query. The readers throw a usage Error, which becomes a 400.
class Parameters {
 public:
  explicit Parameters(std::string_view query);

  void allow_only(const Strings& names) const;
  /// Returns the values of a parameter. Empty ones count as missing.
  [[nodiscard]] Strings all(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] std::uint64_t count(std::string_view name, std::uint64_t by_default,
                                    std::uint64_t most) const;
  /// Returns all parameters, for an OptionTable to read.
  [[nodiscard]] Arguments arguments() const;

 private:
  std::vector<QueryParameter> given_;
};

/// An open file that the browser is to save.
struct Download {
  FileDescriptor file;
  std::size_t size = 0;
  std::string name;
};

/// Makes a download with a descriptor of its own for the file.
std::shared_ptr<const Download> download_of(int descriptor, std::string name);

struct Reply {
  std::string type;
  std::string body;
  int status = 200;
  bool is_final = true;                  ///< Cacheable until the store changes.
  const char* cache = nullptr;           ///< For X-Cache.
  std::shared_ptr<const Download> file;  ///< In place of the body.
};

Reply json_reply(const Json& json);

}  // namespace wikicrawl::web
