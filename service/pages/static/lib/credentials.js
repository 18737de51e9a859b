// What this browser may prove itself with: a key, and for single games a share link's token or a seat's.
// It all lasts as long as the tab, unless its holder has chosen to stay signed in.

const KEY = "key";
const SIGNED_OUT = "signed-out";
/** The start of the names under which moves wait to be sent. They outlast any credential. */
export const UNSENT = "unsent:";

const [, section, id] = location.pathname.toLowerCase().split("/");
const game = ["games", "play"].includes(section) && id;

const store = () => (localStorage.getItem(KEY) && !sessionStorage.getItem(KEY) ? localStorage : sessionStorage);

/** These keep anything else that should go when the key does. */
export const remember = (name, value) => store().setItem(name, JSON.stringify(value));
export const recall = (name) => JSON.parse(store().getItem(name));
export const forget = (name) => store().removeItem(name);

export const key = () => store().getItem(KEY);
export const shareToken = () => (section === "games" ? sessionStorage.getItem(`share:${game}`) : null);
export const seatToken = (of = game) => recall(`seat:${of}`);
export const keepSeatToken = (of, token) => remember(`seat:${of}`, token);

/** At the table a seat comes before a key, so that the host sees no more than the others do. */
export const credential = () => shareToken() ?? (section === "play" ? (seatToken() ?? key()) : (key() ?? seatToken()));

/** A key takes the place of any share links, which would otherwise hide what it may see. */
export function keepKey(token, stay) {
  clear(sessionStorage, localStorage);
  (stay ? localStorage : sessionStorage).setItem(KEY, token);
}

function clear(...stores) {
  for (const each of stores) for (const name of Object.keys(each)) if (!name.startsWith(UNSENT)) each.removeItem(name);
}

/** Other tabs may each have a key of their own, and are told by this entry to forget it. */
export function signOut() {
  clear(sessionStorage, localStorage);
  localStorage.setItem(SIGNED_OUT, Date.now());
}

export function forgetCredential() {
  if (shareToken()) sessionStorage.removeItem(`share:${game}`);
  else if (credential() === key()) clear(store());
  else forget(`seat:${game}`);
}

/** A link's token leaves the address bar, so that copying the address gives nothing away. */
export function takeFromLink(name) {
  const token = location.hash.match(`^#${name}=([\\w.~-]+)`)?.[1];
  if (token) history.replaceState(null, "", location.pathname + location.search);
  return token;
}

function takeGameToken() {
  const [share, seat] = game ? [takeFromLink("share"), takeFromLink("seat")] : [];
  if (share) sessionStorage.setItem(`share:${game}`, share);
  if (seat) keepSeatToken(game, seat);
  return share || seat;
}

takeGameToken();
addEventListener("hashchange", () => takeGameToken() && location.reload());

// Back can bring a page out of memory as it was, and another tab can sign this device out.
const atFirst = credential();
function startAgainIfChanged() {
  if (credential() === atFirst) return;
  document.body.replaceChildren();
  location.reload();
}
addEventListener("pageshow", ({ persisted }) => persisted && startAgainIfChanged());
addEventListener("storage", ({ key: name, newValue }) => {
  if (name === SIGNED_OUT && newValue) sessionStorage.clear();
  if (name === KEY || name === SIGNED_OUT) startAgainIfChanged();
});
