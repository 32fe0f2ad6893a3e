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
 * Hides the element if the text is empty.
 * @type {(id: string, text: string) => void}
 */
export function say(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

/** @type {(count: number, noun?: string) => string} */
export function counted(count, noun = "") {
  return count.toLocaleString("en") + (noun && ` ${noun}${count === 1 ? "" : "s"}`);
}

/** @type {(view: string, query: any) => string} */
export const address = (view, query) => `#${view}?${new URLSearchParams(query)}`;

/** @type {(url: string) => string} */
export function readable(url) {
  try {
    return decodeURI(url).replace(/[\u202a-\u202e\u2066-\u2069]/g, encodeURI);
  } catch (error) {
    return url;
  }
}

/** @type {(page: {url: string, title: string?}) => HTMLElement} */
export const pageLink = (page) =>
  element("a", { href: address("page", { url: page.url }), dir: "auto" }, page.title || readable(page.url));

/** @type {(id: string, headings: string[], rows: string[][]) => void} */
export function fillTable(id, headings, rows) {
  /** @type {(kind: string, cells: string[]) => HTMLElement} */
  const row = (kind, cells) => element("tr", {}, ...cells.map((cell) => element(kind, {}, cell)));
  byId(id).replaceChildren(...(rows.length ? [row("th", headings), ...rows.map((cells) => row("td", cells))] : []));
}

/** @type {(id: string, view: string, query: URLSearchParams, size: number, total: number) => void} */
export function fillPager(id, view, query, size, total) {
  const offset = Number(query.get("offset"));
  /** @type {(text: string, to: number, exists: boolean) => HTMLElement} */
  const step = (text, to, exists) =>
    exists ? element("a", { href: address(view, { ...Object.fromEntries(query), offset: to }) }, text) : element("i", {});
  const steps = [step("Previous", Math.max(0, offset - size), offset > 0), step("Next", offset + size, offset + size < total)];
  byId(id).replaceChildren(...(total > size || offset > 0 ? steps : []));
}

/**
 * A form's values are kept in the URL, so that links and the back button work.
 * @type {(id: string, view: string) => () => void}
 */
export function bindForm(id, view) {
  const go = () => {
    const hash = address(view, [...new FormData(byId(id))].filter(([, value]) => value));
    if (location.hash === hash) dispatchEvent(new Event("hashchange"));
    location.hash = hash;
  };
  byId(id).addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    go();
  });
  return go;
}

/** @type {(id: string, query: URLSearchParams) => void} */
export function fillForm(id, query) {
  for (const field of byId(id).elements) {
    if (field.type === "checkbox") field.checked = query.has(field.name);
    else if (field.name) field.value = query.get(field.name) || "";
  }
}
