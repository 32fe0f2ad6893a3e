#pragma once

#include "model/crawl_record.h"

namespace wikicrawl {

/// What --namespace gives.
struct NamespaceChoice {
  std::vector<int> ids;
  Strings names;

  void apply_to(ScopeSettings& scope) const {
    scope.namespaces = ids;
    scope.namespace_names = names;
  }
};

}  // namespace wikicrawl
