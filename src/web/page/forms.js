import { inPageTerms } from "./advice.js";
import { address, byId, element, sentence } from "./dom.js";
import { go } from "./navigation.js";

const message = element("p", { id: "field-error", className: "notice bad" });
message.setAttribute("role", "alert");

/** @type {(id: string, view: string, replaces: boolean) => void} */
export function applyForm(id, view, replaces) {
  go(address(view, [...new FormData(byId(id))].filter(([, value]) => value)), "form", replaces);
}

/** @type {(id: string, view: string) => void} */
export function bindForm(id, view) {
  byId(id).addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    applyForm(id, view, false);
  });
}

/** @type {(form: any, query: URLSearchParams) => void} */
export function fillForm(form, query) {
  for (const field of form.elements) {
    if (!field.name) continue;
    if (field.type === "checkbox") field.checked = query.get(field.name) === "true";
    else field.value = query.getAll(field.name).join(",");
    if (field.selectedIndex === -1) field.selectedIndex = 0;
    if (query.has(field.name)) reveal(field);
  }
}

/** @type {(field: Element) => void} */
function reveal(field) {
  const details = field.closest("details");
  if (details) details.open = true;
}

/** @type {(field: Element, text: string) => void} */
export function showFieldError(field, text) {
  message.replaceChildren(...inPageTerms(sentence(text)));
  /** @type {Element} */ (field.closest("label, .bar")).after(message);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", message.id);
  reveal(field);
  message.scrollIntoView({ block: "nearest" });
}

export function clearFieldError() {
  message.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}
