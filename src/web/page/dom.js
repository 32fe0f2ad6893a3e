// Text from a site only ever becomes a text node, never markup.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/** @type {(name: string, properties: object, ...children: (Node | string)[]) => any} */
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/**
 * Hides the element if the text is empty. The same text again keeps a selection, and is not read out again.
 * @type {(id: string, text: string) => void}
 */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
  byId(id).hidden = !text;
}

/** @type {(text: string) => string} */
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(text: string) => void} */
export function setTitle(text) {
  document.title = `${text} · wikicrawl`;
}

/**
 * Finds a control again after its view has been drawn anew.
 * @type {(control: any) => string}
 */
export const keyOf = (control) => control.dataset.key || control.id || control.name || control.getAttribute("href") || "";

/**
 * Those that are shown. Several links can have one key.
 * @type {(container: Element, key: string) => HTMLElement[]}
 */
export function controlsWithKey(container, key) {
  const controls = /** @type {HTMLElement[]} */ ([...container.querySelectorAll("a, button, input, select, summary, [tabindex]")]);
  return controls.filter((control) => key && keyOf(control) === key && control.offsetParent);
}

/** @type {(container: Element, key: string, index: number) => boolean} */
export function focusByKey(container, key, index) {
  const found = controlsWithKey(container, key)[index];
  if (found) found.focus({ preventScroll: true });
  return Boolean(found);
}

/**
 * Replaces an element's children. The focus stays on the same control, or else on the element.
 * @type {(id: string, children: (Node | string)[]) => void}
 */
export function fill(id, children) {
  const container = byId(id);
  const hasFocus = container !== document.activeElement && container.contains(document.activeElement);
  const key = hasFocus ? keyOf(document.activeElement) : "";
  container.replaceChildren(...children);
  if (hasFocus && !focusByKey(container, key, 0)) Object.assign(container, { tabIndex: -1 }).focus({ preventScroll: true });
}

/** @type {(count: number, noun?: string) => string} */
export function counted(count, noun = "") {
  return count.toLocaleString("en") + (noun && ` ${noun}${count === 1 ? "" : "s"}`);
}

/** @type {(view: string, query: any) => string} */
export function address(view, query) {
  const text = String(new URLSearchParams(query));
  return text ? `#${view}?${text}` : `#${view}`;
}

/** @type {(url: string) => string} */
export function readable(url) {
  try {
    return decodeURI(url).replace(/[\u202a-\u202e\u2066-\u2069]/g, encodeURI);
  } catch (error) {
    return url;
  }
}

/** @type {(view: string, query: any, text: string) => HTMLElement} */
export const link = (view, query, text) => element("a", { href: address(view, query), dir: "auto" }, text);

/** @type {(page: {url: string, title?: string?}) => HTMLElement} */
export const pageLink = (page) => link("page", { url: page.url }, page.title || readable(page.url));

/** @type {(headings: string[], rows: (Node | string)[][]) => HTMLElement[]} */
export function tableRows(headings, rows) {
  /** @type {(kind: string, cells: (Node | string)[]) => HTMLElement} */
  const row = (kind, cells) => element("tr", {}, ...cells.map((cell) => element(kind, {}, cell)));
  return rows.length ? [row("th", headings), ...rows.map((cells) => row("td", cells))] : [];
}

/** @type {(id: string, headings: string[], rows: (Node | string)[][]) => void} */
export function fillTable(id, headings, rows) {
  fill(id, tableRows(headings, rows));
  byId(id).hidden = rows.length === 0;
}

/** @type {(id: string, tiles: [string, number][]) => void} */
export function fillTiles(id, tiles) {
  fill(id, tiles.map(([name, count]) => element("div", { className: "card" }, element("b", {}, counted(count)), element("span", { className: "muted" }, name))));
}
