import { advise } from "./advice.js";
import { ask } from "./api.js";
import { byId, counted, fillTable, fillTiles, say, sentence, setTitle } from "./dom.js";
import { showFailures } from "./failures.js";
import { plot } from "./plot.js";

/** @type {Record<string, string>} */
const DOING = { crawl: "crawling", refresh: "refreshing", import: "importing", render: "rendering", reextract: "extracting" };

/** @type {(seconds: number) => string} */
function duration(seconds) {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172800 ? `${(seconds / 3600).toFixed(1)} h` : `${(seconds / 86400).toFixed(1)} days`;
}

/** @type {(status: any) => boolean} */
const makesNoRequests = ({ work }) => Boolean(work) && work.name !== "crawl" && work.name !== "refresh";

/**
 * The server's "complete" says only that nothing is queued.
 * @type {(status: any) => string}
 */
function stateOf(status) {
  if (status.state !== "complete") return status.state;
  if (status.work) return "paused";
  return status.complete ? "complete" : "incomplete";
}

/** @type {(status: any) => string} */
function headline(status) {
  const { work } = status;
  const pages = counted(status.pages, "page");
  if (!work) return pages;
  if (work.name === "render") return `${counted(work.done)} of ${counted(work.total, "page")} rendered`;
  // The wiki's list is as old as the first crawl.
  const isListed = work.name === "crawl" && status.site_pages > status.pages;
  return isListed ? `${pages} of ${counted(status.site_pages)} listed` : pages;
}

/** @type {(status: any) => string} */
function activity({ state, work }) {
  if (!work) return "";
  const share = work.total && makesNoRequests({ work }) ? `${Math.floor((100 * work.done) / work.total)}%` : "";
  const left = work.seconds_left === null ? "" : `about ${duration(work.seconds_left)} left${share ? "" : " for what is queued"}`;
  const doing = state === "running" ? DOING[work.name] : `stopped while ${DOING[work.name]}`;
  return [work.file ? `${doing} ${work.file}` : doing, share, left].filter(Boolean).join(" · ");
}

/** @type {(status: any) => void} */
function showProgress(status) {
  const state = stateOf(status);
  const { work } = status;
  say("state", sentence(state));
  byId("state").className = `badge ${state}`;
  say("headline", headline(status));
  setTitle(`Crawl: ${state}`);
  say("left", activity(status));
  // Nobody knows how much an incomplete corpus lacks, nor how long a pipe is.
  byId("progress").hidden = !(state === "complete" || (work && work.done < work.total));
  byId("progress").value = state === "complete" ? 1 : work && work.done < work.total ? work.done / work.total : 0;

  const noted = status.waiting_noted_at ? `${new Date(status.waiting_noted_at).toLocaleTimeString()}: ` : "";
  say("waiting", status.waiting && state !== "blocked" ? noted + status.waiting : "");
  const why = state === "running" ? "" : status.why_incomplete;
  advise("why-incomplete", why ? `Incomplete: ${why}` : "");
  advise("coverage", why && status.coverage === "partial" ? "" : `Coverage is ${status.coverage}${status.caveat ? `: ${status.caveat}` : "."}`);
  advise("notes", state === "running" ? "" : status.notes.map(sentence).join(" "));
  byId("render-errors").hidden = status.render_errors === 0;
  byId("render-errors").firstChild.textContent = `${counted(status.render_errors, "call")} of templates or modules failed`;
  fillTiles("tiles", [
    ["Queued", status.queued], ["Requests", status.requests], ["Rate-limited", status.rate_limited],
    ["Redirects", status.redirects], ["Dead links", status.gone], ["Given up", status.failed], ["Missing", status.missing],
    ["Degraded", status.degraded_pages],
  ]);
}

/** @type {(status: any) => void} */
function showFleet(status) {
  byId("workers-card").hidden = status.workers.length === 0;
  say("workers-title", counted(status.workers.length, "worker"));
  const workers = status.workers.map((/** @type {any} */ worker) => [worker.name, counted(worker.sites, "site"), worker.waiting || "crawling"]);
  fillTable("workers", ["Worker", "Has", "Now"], workers);
  byId("hosts-card").hidden = status.unresponsive === 0;
  say("hosts-title", counted(status.unresponsive, "unresponsive host"));
  fillTable("hosts", ["Host", "Last error"], status.unresponsive_hosts.map((/** @type {any} */ host) => [host.host, host.reason]));
}

/** @type {(samples: any[], rateOf: "requests" | "pages") => void} */
function showHistory(samples, rateOf) {
  say("rate-title", rateOf === "pages" ? "Pages a second" : "Requests a second");
  for (const id of ["plot-interval", "plot-errors"]) byId(id).parentElement.hidden = rateOf === "pages";
  if (!samples.length) return;
  const now = samples[samples.length - 1].time;
  const series = {
    "plot-rate": samples.slice(1).map((sample, i) => {
      const earlier = samples[Math.max(0, i - 4)];
      return [sample.time - now, Math.max(0, sample[rateOf] - earlier[rateOf]) / (sample.time - earlier.time)];
    }),
    "plot-interval": samples.map((sample) => [sample.time - now, sample.interval_s]),
    "plot-errors": samples.map((sample, i) => [sample.time - now, sample.errors - samples[Math.max(0, i - 60)].errors]),
  };
  for (const [id, points] of Object.entries(series)) {
    const x = d3.scaleLinear().domain([Math.min(-30, samples[0].time - now), 0]);
    const y = d3.scaleLinear().domain([0, Math.max(0, ...points.map((point) => point[1])) || 1]).nice(3);
    plot(byId(id), points, x, y, (/** @type {number} */ time) => (time ? `${-time} s ago` : "now"));
  }
}

let shownFailures = "";

/** @type {(query: URLSearchParams, signal: AbortSignal, asked: Promise<any>) => Promise<boolean>} */
export async function showCrawl(query, signal, asked) {
  const [status, history] = await Promise.all([asked, ask("history", {}, signal)]);
  showProgress(status);
  showFleet(status);
  showHistory(history, makesNoRequests(status) || (!status.work && status.requests === 0) ? "pages" : "requests");
  // Drawing the table only when it may have changed keeps a selection in it.
  const failures = JSON.stringify([status.start_urls, status.failed, status.missing, status.gone, status.state, status.closing, String(query)]);
  if (failures !== shownFailures) {
    const total = await showFailures("failures", { offset: query.get("offset") || 0 }, signal);
    say("failures-title", total ? counted(total, "failure") : "No failures");
    shownFailures = failures;
  }
  return true;
}
