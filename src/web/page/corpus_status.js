// What every view says of the store and its server.
import { advise, command, inPageTerms, shellWord, subject } from "./advice.js";
import { byId, counted, fill, say } from "./dom.js";

/** @type {Record<string, string>} The command that goes on with each kind of work. */
const RESUMING = { crawl: "--resume", refresh: "refresh", render: "reextract", reextract: "reextract" };

/** @type {any} */
let last = null;

/** @type {(view: string) => void} */
export function showGap(view) {
  advise("incomplete", last && last.why_incomplete && view !== "crawl" ? `The corpus is incomplete: ${last.why_incomplete}` : "");
}

/** @type {(status: any) => (Node | string)[]} */
function farewell({ work, complete }) {
  if (!work) return inPageTerms(`The run has ${complete ? "finished" : "ended"}, and its server stops. To look further, run 'wikicrawl serve'.`);
  const lead = "The run is paused, and its server stops. To resume, run ";
  if (work.name === "import") return [`${lead}the same import again.`];
  const resuming = subject.config ? `build --config ${shellWord(subject.config)}` : RESUMING[work.name];
  return [lead, command(`${resuming} --listen ${shellWord(location.host)}`), "."];
}

/** @type {(view: string, status: any) => void} */
export function showCorpus(view, status) {
  Object.assign(subject, { store: status.store, config: status.config || "" });
  const hosts = [...new Set(status.start_urls.map((/** @type {string} */ url) => new URL(url).host))];
  say("site", hosts.length > 1 ? counted(hosts.length, "site") : hosts.join());
  if (status.closing && !(last && last.closing)) fill("closing", farewell(status));
  byId("closing").hidden = !status.closing;
  last = status;
  showGap(view);
}
