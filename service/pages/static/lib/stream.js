// Following a game. EventSource can send no key, so this reads the same stream with fetch.

import { request } from "./api.js";

const LONGEST_WAIT = 30;

/**
 * Calls `onEvent` for each event after version `after`, and `onStatus` with "live" or "retrying",
 * or with the Problem that ends the stream for good. Gives a function that stops it.
 */
export function follow(path, query, after, { onEvent, onStatus }) {
  let connection, timer;

  function disconnect() {
    connection?.abort();
    clearTimeout(timer);
  }

  // A hidden tab lets go: a browser allows only six connections to a server, among all its tabs.
  async function connect(wait) {
    disconnect();
    if (document.hidden) return;
    const { signal } = (connection = new AbortController());
    try {
      const response = await request(path, { query, signal, headers: { "Last-Event-ID": after } });
      onStatus("live");
      wait = 1;
      for await (const event of eventsIn(response)) {
        after = event.version;
        onEvent(event);
      }
    } catch (problem) {
      if (problem.status >= 400 && problem.status < 500 && problem.status !== 429) {
        stop();
        return onStatus(problem);
      }
      wait = Math.max(wait, problem.retryAfter || 0);
    }
    if (signal.aborted) return;
    onStatus("retrying");
    timer = setTimeout(() => connect(Math.min(2 * wait, LONGEST_WAIT)), 1000 * wait * (1 + Math.random() / 2));
  }

  const start = () => connect(1);

  function stop() {
    disconnect();
    document.removeEventListener("visibilitychange", start);
  }

  document.addEventListener("visibilitychange", start);
  start();
  return stop;
}

/** The service writes each event's JSON on one `data:` line. */
async function* eventsIn(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
  }
}
