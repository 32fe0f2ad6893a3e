import { address, byId, counted, element, fill, focusByKey, say } from "./dom.js";
import { go, here, isPlainClick } from "./navigation.js";

/** @type {(offset: number) => string} */
function addressAt(offset) {
  const { view, query } = here();
  query.set("offset", String(offset));
  if (offset === 0) query.delete("offset");
  return address(view || "crawl", query);
}

const currentOffset = () => Number(here().query.get("offset"));

/**
 * Fills the elements NAME-range, such as "11–20 of 52", and NAME-top and NAME-pager, which get the links.
 * @type {(name: string, size: number, total: number, label?: string) => void}
 */
export function fillPager(name, size, total, label = counted(total)) {
  const offset = currentOffset();
  const isPaged = total > size || offset > 0;
  const range = offset < total ? `${counted(offset + 1)}–${counted(Math.min(total, offset + size))}` : "None";
  say(`${name}-range`, isPaged ? `${range} of ${label}` : label === counted(total) ? "" : label);

  /** @type {(text: string, step: number, place: string) => HTMLElement} */
  function stepLink(text, step, place) {
    // From the URL as it is then, so that two quick clicks go two pages.
    const target = () => Math.max(0, Math.min(currentOffset() + step, Math.floor((total - 1) / size) * size));
    const made = element("a", { href: addressAt(target()), className: text.toLowerCase() }, text);
    made.dataset.key = `${name}-${place}-${text}`;
    made.addEventListener("click", (/** @type {MouseEvent} */ event) => {
      if (!isPlainClick(event)) return;
      event.preventDefault();
      go(addressAt(target()), "pager");
      byId(`${name}-top`).parentElement.scrollIntoView();
      focusByKey(byId(`${name}-top`), `${name}-top-${text}`);
    });
    return made;
  }
  for (const place of ["top", "pager"]) {
    fill(`${name}-${place}`, [
      ...(offset > 0 ? [stepLink("Previous", -size, place)] : []),
      ...(offset + size < total ? [stepLink("Next", size, place)] : []),
    ]);
  }
}
