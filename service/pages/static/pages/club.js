// A member's home: where it is their turn, the games still open, and what their key lets them do.

import { unsentList } from "../club/unsent.js";
import { get } from "../lib/api.js";
import { seatToken } from "../lib/credentials.js";
import { h, refill } from "../lib/dom.js";
import { isAtLeast } from "../lib/identity.js";
import { showClubPage } from "../lib/states.js";
import { counted, day, entitle, gameTitle, listed, named } from "../lib/words.js";
import { secondsUntil, timeLeft } from "../play/clock.js";

const MILLISECONDS_BETWEEN_LOOKS = 4000;
const MOST_LISTED = 20;
const DOORS = [
  ["writer", "/play", "Play a game", "Against computers or friends, dealt by the service."],
  ["writer", "/score", "Score an evening", "At a real table, as tricks or card by card."],
  ["writer", "/import", "Import", "Bring in a spreadsheet, or games written out."],
  ["reader", "/desk", "The referee's desk", "Disputes, and the rulings on them."],
  ["reader", "/players", "Players", "Their figures, their names and their invitations."],
  ["owner", "/keys", "Keys", "Let in a scorer, a referee or another device."],
];

const door = (href, title, about) => h("a.door", { href }, h("b", title), " ", h("span", about));

/** A key's holder has a seat in the games whose seat links this device has kept. */
async function isMyTurn(me, { id, mode, turn, players }) {
  if (mode !== "hosted" || turn.seat === null) return false;
  if (me.player) return players[turn.seat].id === me.player;
  const token = seatToken(id);
  return Boolean(token) && (await get("/v1/me", {}, { token }).catch(() => null))?.seat === turn.seat;
}

function line(me, game, isMine) {
  const { id, mode, turn, players, hands } = game;
  const page = mode === "hosted" && (me.player || isAtLeast(me, "writer")) ? "play" : mode === "recorded" && isAtLeast(me, "writer") ? "score" : "games";
  return h("li",
    h("a.title", { href: `/${page}/${id}` }, h("bdi", gameTitle(game))), " ",
    isMine ? h("span.badge.gold", "Your turn", turn.deadline && `, ${timeLeft(secondsUntil(turn.deadline))} left`)
      : mode === "hosted" && turn.seat !== null && h("span.hint", "waiting for ", named(players[turn.seat])),
    h("small", day(game.played_on), ` · ${counted(hands, "hand")} · `, listed(players.map(named))));
}

async function openGames(me) {
  const list = async (query) => (await get("/v1/games", { status: "open", voided: false, limit: MOST_LISTED, ...query })).items;
  const [latest, due] = await Promise.all([list(), me.player ? list({ to_move: me.player }) : []]);
  const games = [...new Map([...due, ...latest].map((game) => [game.id, game])).values()];
  const turns = await Promise.all(games.map((game) => isMyTurn(me, game)));
  const [mine, others] = [true, false].map((isMine) => games.filter((_, at) => turns[at] === isMine).map((game) => line(me, game, isMine)));
  entitle(mine.length ? `Your turn (${mine.length})` : me.club);
  return [
    (me.player || mine.length > 0) && h("section.panel.turns", h("h2", "Your turn"),
      mine.length ? h("ul.open-games", mine) : h("p.hint", "No table is waiting for you. One that is will appear here by itself.")),
    others.length > 0 && h("section.panel", h("h2", "Still being played"), h("ul.open-games", others)),
  ];
}

showClubPage("The club", "player", async (me) => {
  const [open, player, disputes] = await Promise.all([
    openGames(me), me.player && get(`/v1/players/${me.player}`), !me.player && get("/v1/disputes", { status: "open", limit: 100 }),
  ]);
  const games = h("div.stack", open);
  const look = () => !document.hidden && openGames(me).then((now) => refill(games, now), () => {});
  setInterval(look, MILLISECONDS_BETWEEN_LOOKS);
  addEventListener("pageshow", look);
  const waiting = disputes?.items?.length;
  return [
    h("header.page-heading", h("div", h("h1", h("bdi", me.club)), player && h("p.facts", h("span", "Signed in as ", named(player))))),
    unsentList(me.club),
    waiting > 0 && h("p.warning", h("a", { href: "/desk" }, disputes.next ? "Over 100 disputes" : counted(waiting, "dispute")), ` ${waiting === 1 ? "is" : "are"} waiting for a ruling.`),
    h("div.club-home", games,
      h("nav.doors", { "aria-label": "The club" },
        player && [door(`/players/${player.id}`, "Your figures", "Results, luck and rating."), door("/games", "Your games", "Replay any hand, or dispute it.")],
        DOORS.filter(([role]) => isAtLeast(me, role)).map(([, ...rest]) => door(...rest)))),
  ];
});
