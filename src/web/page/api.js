/** A request that failed. `status` is 0 if no response came, and `parameter` names the one at fault, if any. */
export class ApiError extends Error {
  /** @param {string} message @param {number} status @param {string?} parameter */
  constructor(message, status, parameter) {
    super(message);
    this.status = status;
    this.parameter = parameter;
  }
}

/** @type {(route: string, query: any, signal: AbortSignal?) => Promise<any>} */
export async function ask(route, query, signal) {
  // Browsers refuse to fetch a relative URL if the page's own URL contains a password.
  const url = new URL(`api/${route}?${new URLSearchParams(query)}`, location.origin + location.pathname);
  const response = await fetch(url, { signal }).catch(() => null);
  const answer = response && (await response.json().catch(() => null));
  if (signal) stopIfAborted(signal);
  if (!response || !answer) {
    throw new ApiError("The server does not respond. If it ran with a command that has ended, start 'wikicrawl serve'.", 0, null);
  }
  if (!response.ok) throw new ApiError(answer.error, response.status, answer.parameter);
  return answer;
}

/**
 * Call it after each wait, so that a view that was left changes nothing.
 * @type {(signal: AbortSignal) => void}
 */
export function stopIfAborted(signal) {
  if (signal.aborted) throw new DOMException("Another view has been opened.", "AbortError");
}

/** @type {(seconds: number) => Promise<void>} */
export const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));
