#include <fcntl.h>

#include <fstream>

#include "base/error.h"
#include "options/values.h"
#include "web/backend.h"
#include "web/routes/routes.h"
#include "wikicrawl/build.h"

namespace wikicrawl::web {
namespace {

std::vector<KeptBuild> builds_of(const Backend& backend) {
  if (backend.subject.builds.empty())
    throw Error(Error::Kind::NotFound, "this server knows of no builds",
                "Start it with the build's configuration.");
  return kept_builds(backend.subject.builds);
}

/// Returns the path of a file that a build lists, so that no query can name any other.
std::string path_of_build_file(const Backend& backend, const std::string& build_name,
                               const std::string& file) {
  for (const KeptBuild& build : builds_of(backend)) {
    if (build.name == build_name && std::ranges::count(build.files, file, &KeptBuild::File::name) > 0)
      return build.folder + "/" + file;
  }
  throw Error(Error::Kind::NotFound, fmt::format("no build '{}' with a file '{}' is kept", build_name, file));
}

/// Returns a build's manifest, or null if someone has removed or spoilt it.
Json manifest_of(const KeptBuild& build) try {
  return Json::parse(read_file(build.folder + "/manifest.json"));
} catch (const std::exception&) {
  return {};
}

}  // namespace

Reply builds_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({});
  Json builds = objects_of(builds_of(backend), [](const KeptBuild& build, Json& json) {
    json.set("name", build.name)
        .set("latest", build.is_latest)
        .set("stopped", build.is_stopped)
        .set("manifest", manifest_of(build))
        .set("files", objects_of(build.files, [](const KeptBuild::File& file, Json& item) {
               item.set("name", file.name).set("bytes", file.bytes);
             }));
  });
  return json_reply(Json::object().set("folder", backend.subject.builds).set("builds", std::move(builds)));
}

Reply build_changes_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"build", "output", "change", "limit", "offset"});
  const std::uint64_t limit = parameters.count("limit", 100, 1000);
  const std::uint64_t offset = parameters.count("offset", 0, INT32_MAX);
  const Strings kinds{"", "added", "removed"};
  const std::string& kind = kinds.at(parse_choice("change", parameters.text("change"), kinds));
  // A word cannot hold this text, as its quotation marks would be escaped.
  const std::string mark = R"("change":")" + kind;
  const std::string path =
      path_of_build_file(backend, parameters.text("build"), parameters.text("output") + ".changes.jsonl");
  std::ifstream file(path);
  if (!file) fail(fmt::format("cannot read {}", path), "Check its permissions.");
  Json changes = Json::array();
  std::uint64_t total = 0;
  for (std::string line; std::getline(file, line);) {
    if (!contains(line, mark)) continue;
    if (total >= offset && total - offset < limit) changes.push(Json::parse(line));
    ++total;
  }
  return json_reply(Json::object().set("total", total).set("changes", std::move(changes)));
}

Reply build_file_route(Backend& backend, const Parameters& parameters) {
  parameters.allow_only({"build", "name"});
  const std::string path = path_of_build_file(backend, parameters.text("build"), parameters.text("name"));
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW));
  if (!file) fail(fmt::format("cannot read {}: {}", path, system_message(errno)), "Check its permissions.");
  return {.type = "application/octet-stream",
          .file = download_of(file.get(), path.substr(path.rfind('/') + 1))};
}

}  // namespace wikicrawl::web
