// Numbers, dates and names, as the pages write them.

import { h } from "./dom.js";

export const number = (value, digits = 0, signDisplay = "auto") =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay }).replace("-", "−");

export const signed = (value, digits = 0) => number(value, digits, "exceptZero");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Chips won or lost. The sign says which, and the colour only repeats it. */
export const gain = (value, digits = 0) =>
  h("span.gain", { class: value > 0 ? "up" : value < 0 && "down" }, signed(value, digits));

export const day = (date, parts = { day: "numeric", month: "short", year: "numeric" }) =>
  new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

export const nameOf = (player) => player.name ?? "Erased player";

/** Isolated, so that a right-to-left name cannot reorder the sentence round it. */
export const named = (player) => h("bdi", nameOf(player));

export const playerLink = (player, search = "") => h("a", { href: `/players/${player.id}${search}` }, named(player));

/** "Ann, Ben and Cy", from nodes or strings. */
export const listed = (items, last = " and ") =>
  items.map((item, at) => [at === 0 ? "" : at === items.length - 1 ? last : ", ", item]);

export const gameTitle = (game) => game.title || `Game of ${day(game.played_on)}`;

export function entitle(title) {
  document.title = `${title} · Lanterloo`;
}

export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

/** A tag can lead to the games that have it. */
export const tagBadges = ({ tags }, areLinks = true) => tags.map((tag) =>
  [h(areLinks ? "a.badge.tagged" : "span.badge.tagged", { href: areLinks && `/games?${new URLSearchParams({ tag })}` }, h("bdi", tag)), " "]);

/** Seats as the choices of a list. */
export const seatChoices = (seats) => seats.map(({ seat, player }) => [seat, nameOf(player)]);

/** Players as the choices of a list, by name. Those who share a name are told apart by the end of an id. */
export function tellApart(players) {
  const counts = new Map();
  for (const player of players) counts.set(nameOf(player), (counts.get(nameOf(player)) ?? 0) + 1);
  const label = (player) => nameOf(player) + (counts.get(nameOf(player)) > 1 ? ` (${player.external_id ?? player.id.slice(-4)})` : "");
  return players.map((player) => [player.id, label(player)]).sort((a, b) => a[1].localeCompare(b[1]));
}

export const ORDERS = [["earliest", "Oldest first"], ["latest", "Newest first"]];
