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
 * The first click of a double click has scrolled something else under the pointer, which must not get the second.
 * @type {(action: () => void) => void}
 */
function onSecondClick(action) {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("mousedown", (event) => (event.detail > 1 ? event.preventDefault() : listening.abort()), options);
  addEventListener("click", (event) => {
    if (event.detail < 2) return listening.abort();
    event.preventDefault();
    action();
  }, options);
}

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
    const turn = () => {
      go(addressAt(target()), "pager");
      const top = byId(`${name}-top`);
      if (top.getBoundingClientRect().top < 0) top.parentElement.scrollIntoView();
      focusByKey(top, `${name}-top-${text}`, 0);
    };
    made.addEventListener("click", (/** @type {MouseEvent} */ event) => {
      if (!isPlainClick(event)) return;
      event.preventDefault();
      turn();
      if (event.detail === 1) onSecondClick(turn);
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
