#pragma once

#include "download/polite_client.h"
#include "download/remote_file.h"

namespace wikicrawl {

/// Gets the bytes so far and in all; the latter is 0 if unknown.
using DownloadProgress = std::function<void(std::uint64_t bytes, std::uint64_t total)>;

/// Downloads the file into a subfolder of `folder`, under its own name, and returns its path. It goes on
/// where an earlier call was interrupted, and does not download again what is there and still right.
std::string download(PoliteClient& client, const RemoteFile& file, const std::string& folder,
                     const DownloadProgress& on_progress);

/// Removes from `folder` the downloaded dumps of the same wiki that are older than the files `newest`.
void remove_older_dumps(const std::string& folder, const Strings& newest);

}  // namespace wikicrawl
