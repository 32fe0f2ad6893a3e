// Puts the server's messages, which are written for the command line, into the page's own terms.
import { byId, element, fill, link } from "./dom.js";

/** What the server shows, as its last status has said. */
export const subject = { store: "", config: "" };

/** @type {Record<string, [string, string]>} The commands that a view stands in for. */
const VIEWS = { quality: ["quality", "Quality"], failures: ["crawl", "the list of failures"], search: ["search", "Search"], status: ["crawl", "Crawl"] };

/** @type {(word: string) => string} */
export const shellWord = (word) => (/^[\w,./:=@%+-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`);

/**
 * Returns a command that works in any folder.
 * @type {(words: string) => string}
 */
export const commandText = (words) => `wikicrawl ${words}${subject.store && ` --store ${shellWord(subject.store)}`}`;

/** @type {(words: string) => HTMLElement} */
export function command(words) {
  // A server that is started again must have this page's address.
  const server = `${subject.config && ` --config ${shellWord(subject.config)}`} --listen ${shellWord(location.host)}`;
  return element("code", {}, commandText(words) + (words.startsWith("serve") ? server : ""));
}

/**
 * Returns the label of the open form's field for a flag, or else the flag itself. `rest` is the word after it.
 * @type {(flag: string, name: string, rest?: string) => string}
 */
function labelOf(flag, name, rest = "") {
  const form = /** @type {any} */ (document.querySelector("section:not([hidden]) form"));
  const field = form && form.elements[name];
  if (!field) return flag;
  const texts = field.labels.length ? [...field.labels[0].childNodes].filter((node) => node.nodeType === Node.TEXT_NODE) : [];
  const label = field.getAttribute("aria-label") || texts.map((node) => node.data).join("");
  const isChoice = [...(field.options || [])].some((option) => option.text === rest.trim());
  return isChoice ? `“${label}:${rest}”` : `“${label}”${rest}`;
}

/**
 * A flag becomes the label of its field. A quoted command becomes a link to its view, or one that can be pasted.
 * @type {(message: string) => (Node | string)[]}
 */
export function inPageTerms(message) {
  return message.split(/'wikicrawl ([A-Za-z0-9 -]+)'/).map((part, i) => {
    if (i % 2 === 0) return part.replace(/--([a-z]+(?:-[a-z]+)*)( [a-z]+)?/g, labelOf);
    return Array.isArray(VIEWS[part]) ? link(VIEWS[part][0], {}, VIEWS[part][1]) : command(part);
  });
}

/**
 * Shows a message, or hides the element if it is empty. The same one again keeps a selection.
 * @type {(id: string, message: string) => void}
 */
export function advise(id, message) {
  const parts = inPageTerms(message);
  if (byId(id).textContent !== parts.map((part) => (typeof part === "string" ? part : part.textContent)).join("")) fill(id, parts);
  byId(id).hidden = !message;
}
