#include "web/message.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/error.h"
#include "text/unicode.h"

namespace wikicrawl::web {

Parameters::Parameters(std::string_view query) : given_(Url{.query = std::string(query)}.parameters()) {
  for (const auto& [name, value] : given_) {
    if (!is_valid_utf8(value)) fail_option(name, "is not UTF-8", "Escape its UTF-8 bytes with %.");
  }
}

void Parameters::allow_only(const Strings& names) const {
  for (const auto& [name, value] : given_) {
    if (!has(names, name))
      fail_usage(fmt::format("this route has no parameter '{}'", name), did_you_mean(name, names));
  }
}

Strings Parameters::all(std::string_view name) const {
  Strings values;
  for (const QueryParameter& parameter : given_) {
    if (parameter.name == name && !parameter.value.empty()) values.push_back(parameter.value);
  }
  return values;
}

std::string Parameters::text(std::string_view name) const {
  const Strings values = all(name);
  return values.empty() ? "" : values.back();
}

std::uint64_t Parameters::count(std::string_view name, std::uint64_t by_default, std::uint64_t most) const {
  const std::string given = text(name);
  if (given.empty()) return by_default;
  const auto number = parse_integer(given);
  if (!number || *number < 0 || static_cast<std::uint64_t>(*number) > most)
    fail_option(name, fmt::format("'{}' is out of range", given),
                fmt::format("Give a whole number from 0 to {}.", most));
  return static_cast<std::uint64_t>(*number);
}

Arguments Parameters::arguments() const {
  Arguments arguments;
  for (const auto& [name, value] : given_) {
    if (!value.empty() && !arguments.has(name)) arguments.set(name, all(name));
  }
  return arguments;
}

std::shared_ptr<const Download> download_of(int descriptor, std::string name) {
  FileDescriptor file(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
  struct stat facts{};
  if (!file || fstat(file.get(), &facts) != 0)
    fail(fmt::format("cannot read {}: {}", name, system_message(errno)));
  return std::make_shared<Download>(
      Download{std::move(file), static_cast<std::size_t>(facts.st_size), std::move(name)});
}

Reply json_reply(const Json& json) { return {"application/json", json.compact()}; }

}  // namespace wikicrawl::web
