// Having the browser keep the scorer's pages, so that they open with no signal.

const WORKER = "/offline.js";

/** A browser allows it only over HTTPS, or from the same machine. Elsewhere moves are still kept, but the page is not. */
export function keepPagesForOffline() {
  const script = window.trustedTypes?.createPolicy("offline", { createScriptURL: () => WORKER }).createScriptURL(WORKER) ?? WORKER;
  navigator.serviceWorker?.register(script, { scope: "/score" }).catch(() => {});
}
