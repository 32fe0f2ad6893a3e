import { command, inPageTerms, shellWord, subject } from "./advice.js";
import { ask, routeUrl } from "./api.js";
import { showChanges, wikiLink } from "./build_changes.js";
import { byId, counted, element, fill, fillTable, link, readable, say, sentence } from "./dom.js";
import { plot } from "./plot.js";

/** @type {Record<string, string>} What the figures of each check count, but for those of size. */
const CHECKS = {
  coverage: "Pages, from a whole crawl", unrendered: "Unrendered pages", missing: "Missing pages", degraded: "Degraded pages",
  rows: "Rows", bytes: "Bytes", growth: "Growth", filters: "Words that a filter removes",
  "require-words": "Required words that are lacking", "forbid-words": "Forbidden words",
};

/** @type {(bytes: number) => string} */
const size = (bytes) => (bytes < 1e4 ? counted(bytes, "byte") : bytes < 1e7 ? `${counted(Math.round(bytes / 1e3))} kB` : `${counted(Math.round(bytes / 1e6))} MB`);

/** @type {(output: any) => number} A dataset is a folder of files. */
const bytesOf = (output) => (output.files ? d3.sum(output.files, bytesOf) : output.bytes);

/** @type {(build: any) => string} */
const timeOf = (build) => `${build.manifest.built_at.slice(0, 19).replace("T", " ")} UTC`;

/** @type {(build: any) => string} */
const stateOf = ({ stopped, latest, manifest }) => (stopped ? "Stopped" : `${latest ? "Latest" : "Published"}${(manifest.stopped_by || []).length ? ", accepted" : ""}`);

/** @type {(output: any) => string} */
function outputSummary(output) {
  const changes = output.added === undefined ? "" : ` (+${counted(output.added)} −${counted(output.removed)})`;
  return `${output.file}: ${counted(output.count, output.kind === "words" ? "word" : "row")}${changes}, ${size(bytesOf(output))}`;
}

/** @type {(builds: any[], chosen: any) => void} */
function showList(builds, chosen) {
  fillTable("build-list", ["Built", "State", "Outputs"], builds.map((build) => {
    const time = link("builds", { build: build.name }, timeOf(build));
    if (build === chosen) time.setAttribute("aria-current", "true");
    return [time, stateOf(build), element("div", {}, ...build.manifest.outputs.map((/** @type {any} */ output) => element("div", {}, outputSummary(output))))];
  }));
}

/** @type {(build: any, folder: string) => void} */
function showVerdict(build, folder) {
  const { checks = [], likely_causes = [], why_incomplete } = build.manifest;
  say("build-state", stateOf(build));
  byId("build-state").className = `badge ${build.stopped ? "blocked" : "complete"}`;
  say("build-time", `The build of ${timeOf(build)}`);
  const accept = command(`build --config ${shellWord(subject.config || "FILE")} --accept --builds ${shellWord(folder)}`);
  const isAccepted = !build.stopped && checks.some((/** @type {any} */ check) => !check.passed);
  fill("build-verdict", [
    ...(isAccepted ? [element("p", {}, "It was reviewed and published, although these checks had stopped it:")] : []),
    ...checks.filter((/** @type {any} */ check) => !check.passed).map((/** @type {any} */ check) => element("p", { className: isAccepted ? "notice" : "notice bad" }, ...inPageTerms(check.message))),
    ...(why_incomplete ? [element("p", { className: "notice" }, ...inPageTerms(`Its corpus was incomplete: ${why_incomplete}`))] : []),
    ...likely_causes.map((/** @type {any} */ { page, revision, evidence }) =>
      element("p", {}, "Likely cause: ", element("bdi", {}, wikiLink(page, revision ? { diff: revision, oldid: "prev" } : {}, readable(page))), `${revision ? `, revision ${revision}` : ""} (${evidence})`)),
    ...(build.stopped ? [element("p", {}, "It is not published, and the last good build stays. If its changes are right, publish it with ", accept)] : []),
  ]);
}

/** @type {(check: any) => string} */
function nameOf({ check, unit, limit_percent }) {
  if (!unit) return CHECKS[check] || sentence(check);
  return `${sentence(unit)} may ${check === "growth" ? "grow" : "shrink"} by ${Number(limit_percent.toFixed(1))}%`;
}

/** @type {(check: any) => string} */
function figuresOf({ before, now }) {
  if (before === null) return counted(now);
  const share = before && now !== before ? ` (${now > before ? "+" : "−"}${((100 * Math.abs(now - before)) / before).toFixed(1)}%)` : "";
  return `${counted(before)} → ${counted(now)}${share}`;
}

/** @type {(build: any, builds: any[]) => void} */
function showChecks(build, builds) {
  const checks = [...(build.manifest.checks || [])].sort((a, b) => a.passed - b.passed);
  const failed = checks.filter((check) => !check.passed).length;
  say("checks-title", `${counted(checks.length, "check")}, ${failed ? `of which ${counted(failed)} failed` : "all passed"}`);
  fillTable("checks", ["Check", "Of", "Figures", "Against", "Result"], checks.map((check) => {
    const earlier = builds.find((each) => each.name === check.against);
    const result = element("span", { className: `badge ${check.passed ? "complete" : "blocked"}` }, check.passed ? "Passed" : "Failed");
    return [nameOf(check), check.output || "The corpus", figuresOf(check), earlier ? timeOf(earlier) : check.against || "", result];
  }));
}

/** @type {(builds: any[], chosen: any) => void} */
function showSizes(builds, chosen) {
  const oldestFirst = [...builds].reverse();
  fill("build-sizes", []);
  for (const { file, kind } of builds.length > 1 ? chosen.manifest.outputs : []) {
    const points = oldestFirst.flatMap(({ manifest, stopped }, i) =>
      manifest.outputs.filter((/** @type {any} */ each) => each.file === file).map((/** @type {any} */ each) => [i, each.count, stopped ? "stopped" : "published"]));
    const caption = `${kind === "words" ? "Words" : "Rows"} of ${file}: ${counted(points[0][1])} → ${counted(points[points.length - 1][1])}`;
    const chart = d3.create("svg").attr("role", "img").attr("aria-label", `${caption}, from the oldest build on: ${points.map((point) => point[1]).join(", ")}`).node();
    byId("build-sizes").append(element("figure", { className: "card" }, element("figcaption", {}, caption), chart));
    const [least, most] = d3.extent(points, (/** @type {number[]} */ point) => point[1]);
    const y = d3.scaleLinear().domain([Math.max(0, least - 2), most + 2]).nice(3);
    plot(chart, points, d3.scaleLinear().domain([0, builds.length - 1]), y, (/** @type {number} */ i) => (oldestFirst[i] ? oldestFirst[i].manifest.built_at.slice(5, 10) : ""));
  }
}

/** @type {(build: any) => void} */
function showFiles(build) {
  fillTable("build-files", ["File", "Size"], build.files.map((/** @type {any} */ { name, bytes }) => [
    element("a", { href: routeUrl("builds/file", { build: build.name, name }), download: "" }, name), size(bytes),
  ]));
}

let shown = "";

/** @type {(query: URLSearchParams, signal: AbortSignal, asked: Promise<any>) => Promise<boolean>} */
export async function showBuilds(query, signal, asked) {
  const status = await asked;
  const { folder, builds: kept } = status.has_builds ? await ask("builds", {}, signal) : { folder: "", builds: [] };
  // Drawing it only when a build has come or gone keeps a selection.
  const content = JSON.stringify([folder, String(query), kept.map((/** @type {any} */ each) => [each.name, each.latest, each.manifest && each.manifest.built_at])]);
  if (content === shown) return true;
  shown = "";
  const builds = kept.filter((/** @type {any} */ build) => build.manifest);
  const build = builds.find((/** @type {any} */ each) => each.name === query.get("build")) || builds[0];
  const notes = [
    ...(folder ? [] : ["To review nightly builds here, start the server with their configuration: ", command("serve --config FILE")]),
    ...(folder && !kept.length ? [`${folder} has no build yet. To make one, run `, command(`build --config ${shellWord(subject.config || "FILE")}`)] : []),
    ...(build && query.has("build") && build.name !== query.get("build") ? ["That build is no longer kept under its name, so this is the newest. "] : []),
    ...kept.filter((/** @type {any} */ each) => !each.manifest).map((/** @type {any} */ each) => `The build ${each.name} has no readable manifest, and is left out. `),
  ];
  fill("builds-note", notes);
  byId("builds-note").hidden = notes.length === 0;
  byId("build").hidden = !build;
  if (build) {
    showVerdict(build, folder);
    showChecks(build, builds);
    showList(builds, build);
    showSizes(builds, build);
    showFiles(build);
    await showChanges(build, query, status.has_entries, signal);
  }
  shown = content;
  return true;
}
