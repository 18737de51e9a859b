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

export const tagBadges = ({ tags }) => tags.map((tag) => [h("bdi.badge.tagged", tag), " "]);
