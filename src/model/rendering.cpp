#include "model/rendering.h"

namespace wikicrawl {

bool RenderState::is_current(const Rendering& page) const {
  return page.inputs == RenderInputs::Nothing ||
         page.generation >
             (page.inputs == RenderInputs::Anything ? outdated_by_anything : outdated_by_non_articles);
}

void RenderState::count(const Rendering& page, int change) {
  pages += change;
  errors += static_cast<std::int64_t>(page.errors) * change;
  if (!is_current(page)) return;
  if (page.inputs == RenderInputs::Anything) current_with_anything += change;
  if (page.inputs == RenderInputs::NonArticles) current_with_non_articles += change;
  if (page.inputs == RenderInputs::Nothing) current_with_nothing += change;
}

void RenderState::note_change(RenderInputs changed) {
  outdated_by_anything = generation();
  current_with_anything = 0;
  last_claimed = 0;
  if (changed == RenderInputs::Anything) return;
  outdated_by_non_articles = outdated_by_anything;
  current_with_non_articles = 0;
}

}  // namespace wikicrawl
