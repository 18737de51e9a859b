// What this tab may prove itself with: a key, and a share link's token for each game.

const KEY = "key";
const game = location.pathname.match(/^\/games\/([^/]+)$/)?.[1].toLowerCase();
const SHARE = `share:${game}`;

export const key = () => sessionStorage.getItem(KEY);
export const shareToken = () => sessionStorage.getItem(SHARE);
export const credential = () => shareToken() ?? key();

/** A key takes the place of any share links, which would otherwise hide what it may see. */
export function keepKey(token) {
  sessionStorage.clear();
  sessionStorage.setItem(KEY, token);
}

export function forgetCredential() {
  sessionStorage.removeItem(shareToken() ? SHARE : KEY);
}

/** The token leaves the address bar, so that copying the address gives nothing away. */
function takeShareToken() {
  const token = game && location.hash.match(/^#share=([\w.~-]+)/)?.[1];
  if (!token) return false;
  sessionStorage.setItem(SHARE, token);
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

takeShareToken();
addEventListener("hashchange", () => takeShareToken() && location.reload());
