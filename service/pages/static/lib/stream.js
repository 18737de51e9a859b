// Following a game. EventSource can send no key, so this reads the same stream with fetch.

import { request } from "./api.js";

const LONGEST_WAIT = 8;
const SECONDS_TO_CONNECT = 10;
const GRACE = 3;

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
    if (document.hidden) return onStatus("retrying");
    const mine = (connection = new AbortController());
    // A connection can go dead with no error. Only the lack of a heartbeat tells.
    const expectNews = (seconds) => {
      clearTimeout(timer);
      timer = setTimeout(lose, 1000 * seconds);
    };
    expectNews(SECONDS_TO_CONNECT);
    try {
      const response = await request(path, { query, signal: mine.signal, headers: { "Last-Event-ID": after } });
      onStatus("live");
      wait = 1;
      const heartbeat = Number(response.headers.get("X-Heartbeat-Seconds"));
      for await (const event of eventsIn(response, () => expectNews(heartbeat + GRACE))) {
        after = event.version;
        onEvent(event);
      }
    } catch (problem) {
      if (problem.status && !problem.isPassing) {
        stop();
        return onStatus(problem);
      }
      wait = Math.max(wait, problem.retryAfter || 0);
    }
    if (mine.signal.aborted) return;
    disconnect();
    onStatus("retrying");
    timer = setTimeout(() => connect(Math.min(2 * wait, LONGEST_WAIT)), 1000 * wait * (1 + Math.random() / 2));
  }

  const start = () => connect(1);

  function lose() {
    onStatus("retrying");
    start();
  }

  const changes = [[document, "visibilitychange", start], [window, "online", start], [window, "offline", lose]];

  function stop() {
    disconnect();
    for (const [target, name, listener] of changes) target.removeEventListener(name, listener);
  }

  for (const [target, name, listener] of changes) target.addEventListener(name, listener);
  start();
  return stop;
}

/** The service writes each event's JSON on one `data:` line. `onBytes` hears of anything that comes. */
async function* eventsIn(response, onBytes) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    onBytes();
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
  }
}
