import { ask } from "./api.js";
import { byId, counted, element, fillPager, fillTable, readable, say } from "./dom.js";
import { plot } from "./plot.js";

const FAILURES_ON_A_PAGE = 20;

/** @type {(seconds: number) => string} */
function duration(seconds) {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172800 ? `${(seconds / 3600).toFixed(1)} h` : `${(seconds / 86400).toFixed(1)} days`;
}

/** @type {(status: any) => void} */
function showProgress(status) {
  Object.assign(byId("state"), { textContent: status.state, className: `badge ${status.state}` });
  const listed = status.site_pages === null ? "" : ` of ${counted(status.site_pages)} listed`;
  say("headline", counted(status.pages, "page") + listed);
  say("left", status.queued > 0 ? `about ${duration(status.seconds_left)} left for what is queued` : "");
  const done = status.pages + status.outside_pages + status.gone + status.failed + status.redirects;
  byId("progress").value = done / Math.max(1, done + status.queued);
  say("waiting", status.waiting && `${new Date(status.waiting_noted_at).toLocaleTimeString()}: ${status.waiting}`);
  say("coverage", `Coverage is ${status.coverage}${status.caveat ? `: ${status.caveat}` : "."}`);
  const tiles = [
    ["Queued", status.queued], ["Requests", status.requests], ["Rate-limited", status.rate_limited],
    ["Redirects", status.redirects], ["Dead links", status.gone], ["Given up", status.failed],
    ["Missing", status.missing],
  ];
  byId("tiles").replaceChildren(
    ...tiles.map(([name, count]) => element("div", { className: "card" }, element("b", {}, counted(count)), element("span", { className: "muted" }, name))),
  );
  byId("workers-card").hidden = status.workers.length === 0;
  say("workers-title", counted(status.workers.length, "worker"));
  const workers = status.workers.map((/** @type {any} */ worker) => [worker.name, counted(worker.sites, "site"), worker.waiting || "crawling"]);
  fillTable("workers", ["Worker", "Has", "Now"], workers);
  byId("hosts-card").hidden = status.unresponsive === 0;
  say("hosts-title", counted(status.unresponsive, "unresponsive host"));
  fillTable("hosts", ["Host", "Last error"], status.unresponsive_hosts.map((/** @type {any} */ host) => [host.host, host.reason]));
}

/** @type {(samples: any[]) => void} */
function showHistory(samples) {
  if (!samples.length) return;
  const now = samples[samples.length - 1].time;
  /** @type {(field: string, window: number) => number[][]} */
  const growth = (field, window) =>
    samples.slice(1).map((sample, i) => {
      const earlier = samples[Math.max(0, i + 1 - window)];
      return [sample.time - now, (sample[field] - earlier[field]) / (sample.time - earlier.time)];
    });
  const series = {
    "plot-rate": growth("requests", 5),
    "plot-interval": samples.map((sample) => [sample.time - now, sample.interval_s]),
    "plot-errors": samples.map((sample, i) => [sample.time - now, sample.errors - samples[Math.max(0, i - 60)].errors]),
  };
  for (const [id, points] of Object.entries(series)) {
    const x = d3.scaleLinear().domain([Math.min(-30, samples[0].time - now), 0]);
    const y = d3.scaleLinear().domain([0, Math.max(0, ...points.map((point) => point[1])) || 1]).nice(3);
    plot(id, points, x, y, (/** @type {number} */ time) => (time ? `${-time} s ago` : "now"));
  }
}

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showCrawl(query, signal) {
  const [status, history, { total, failures }] = await Promise.all([
    ask("status", {}, signal),
    ask("history", {}, signal),
    ask("failures", { limit: FAILURES_ON_A_PAGE, offset: query.get("offset") || 0 }, signal),
  ]);
  showProgress(status);
  showHistory(history);
  const title = total ? counted(total, "failure") : "No failures";
  const shown = `${title} ${query}`;
  if (byId("failures").dataset.shown === shown) return true; // Keeps a selection in the table.
  byId("failures").dataset.shown = shown;
  say("failures-title", title);
  const rows = failures.map((/** @type {any} */ failure) => [
    readable(failure.url),
    `${failure.state === "gone" ? "Dead link" : "Given up"}: ${failure.reason}`,
    readable(failure.linked_from || ""),
  ]);
  fillTable("failures", ["Page", "Reason", "Linked from"], rows);
  fillPager("failures-pager", "crawl", query, FAILURES_ON_A_PAGE, total);
  return true;
}
