import { ask } from "./api.js";
import { fillTable, pageLink } from "./dom.js";
import { fillPager } from "./pager.js";

const FAILURES_ON_A_PAGE = 20;
/** @type {Record<string, string>} */
const STATES = { gone: "Dead link", failed: "Given up", missing: "Missing" };

/**
 * Fills the table `id` and its pager, and returns how many failures there are.
 * @type {(id: string, query: object, signal: AbortSignal) => Promise<number>}
 */
export async function showFailures(id, query, signal) {
  const { total, failures } = await ask("failures", { ...query, limit: FAILURES_ON_A_PAGE }, signal);
  const rows = failures.map((/** @type {any} */ failure) => [
    pageLink(failure),
    `${STATES[failure.state]}: ${failure.reason}`,
    failure.linked_from ? pageLink({ url: failure.linked_from }) : "",
  ]);
  fillTable(id, ["Page", "Reason", "Linked from"], rows);
  fillPager(id, FAILURES_ON_A_PAGE, total);
  return total;
}
