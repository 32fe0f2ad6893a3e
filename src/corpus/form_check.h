#pragma once

#include <functional>

#include "store/store.h"

namespace wikicrawl {

/// A lemma and a form whose pages disagree.
struct FormMismatch {
  bool is_listed =
      false;  ///< The lemma lists the form, and the form's page does not name it. Else the reverse.
  std::string_view kind;  ///< The language and the part of speech.
  std::string_view form;
  UrlId lemma_page = 0;
};

/// Compares what lemmas list with what the pages of forms say, where the store has both pages.
void check_forms(const Snapshot& snapshot, const std::function<void(const FormMismatch&)>& report);

}  // namespace wikicrawl
