#include "model/rendering.h"

namespace wikicrawl {

bool RenderState::is_current(const Rendering& page) const {
  if (page.inputs == RenderInputs::Nothing)
    return outdated_by_settings == 0 || page.generation > outdated_by_settings;
  return page.generation >
         (page.inputs == RenderInputs::Anything ? outdated_by_anything : outdated_by_non_articles);
}

void RenderState::count(const Rendering& page, int change) {
  pages += change;
  errors += static_cast<std::int64_t>(page.errors) * change;
  if (page.lacks_shared_data) lacking_shared_data += change;
  if (!is_current(page)) return;
  const auto add = [&](RenderInputs inputs, std::uint64_t& current, std::uint64_t& degraded) {
    if (page.inputs != inputs) return;
    current += change;
    if (page.is_degraded) degraded += change;
  };
  add(RenderInputs::Anything, current_with_anything, degraded_with_anything);
  add(RenderInputs::NonArticles, current_with_non_articles, degraded_with_non_articles);
  add(RenderInputs::Nothing, current_with_nothing, degraded_with_nothing);
}

RenderState RenderState::without_pages() const {
  return {.outdated_by_anything = outdated_by_anything,
          .outdated_by_non_articles = outdated_by_non_articles,
          .has_templates = has_templates,
          .newest_edit = newest_edit,
          .unlisted_for_anything = outdated_by_anything,
          .unlisted_for_non_articles = outdated_by_non_articles,
          .outdated_by_settings = outdated_by_settings};
}

void RenderState::note_change(RenderInputs changed) {
  outdated_by_anything = generation();
  current_with_anything = degraded_with_anything = 0;
  if (changed == RenderInputs::Anything) return;
  outdated_by_non_articles = outdated_by_anything;
  current_with_non_articles = degraded_with_non_articles = 0;
}

void RenderState::note_new_settings() {
  note_change(RenderInputs::NonArticles);
  outdated_by_settings = unlisted_for_anything = unlisted_for_non_articles = outdated_by_anything;
  current_with_nothing = degraded_with_nothing = 0;
}

}  // namespace wikicrawl
