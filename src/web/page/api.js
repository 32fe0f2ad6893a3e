/**
 * Throws an Error with the server's reason if the request fails.
 * @type {(route: string, query: any, signal: AbortSignal) => Promise<any>}
 */
export async function ask(route, query, signal) {
  // Browsers refuse to fetch a relative URL if the page's own URL contains a password.
  const url = new URL(`api/${route}?${new URLSearchParams(query)}`, location.origin + location.pathname);
  const response = await fetch(url, { signal }).catch(() => {
    throw new Error("The server does not respond. If it ran with a crawl that has ended, start 'wikicrawl serve'.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @type {(seconds: number) => Promise<void>} */
export const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));
