/** A request that failed. `status` is 0 if no response came, and `parameter` names the one at fault, if any. */
export class ApiError extends Error {
  /** @param {string} message @param {number} status @param {string?} parameter */
  constructor(message, status, parameter) {
    super(message);
    this.status = status;
    this.parameter = parameter;
  }
}

/**
 * Browsers refuse to fetch a relative URL if the page's own URL contains a password.
 * @type {(route: string, query: any) => string}
 */
export const routeUrl = (route, query) => String(new URL(`api/${route}?${new URLSearchParams(query)}`, location.origin + location.pathname));

/** @type {(url: string, signal: AbortSignal?, read: (response: Response) => Promise<any>) => Promise<any>} */
export async function request(url, signal, read) {
  const response = await fetch(url, { signal }).catch(() => null);
  const answer = response && (await (response.ok ? read(response) : response.json()).catch(() => null));
  if (signal) stopIfAborted(signal);
  if (!response || !answer) throw new ApiError("The server does not respond. To start it again, run 'wikicrawl serve'.", 0, null);
  if (!response.ok) throw new ApiError(answer.error, response.status, answer.parameter);
  return answer;
}

/** @type {Map<string, any>} The answers since the server said that it ends with its run. They stay true. */
const lastWords = new Map();

/** @type {(route: string, query: any, signal: AbortSignal?) => Promise<any>} */
export async function ask(route, query, signal) {
  const url = routeUrl(route, query);
  try {
    const answer = await request(url, signal, (response) => response.json());
    if (route === "status" && !answer.closing) lastWords.clear();
    if (answer.closing || lastWords.size > 0) lastWords.set(url, answer);
    return answer;
  } catch (error) {
    if (error instanceof ApiError && error.status === 0 && lastWords.has(url)) return lastWords.get(url);
    throw error;
  }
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
