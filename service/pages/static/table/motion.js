// What moves when a replay steps forward. The table is already drawn as it will end up.

import { chip } from "./cards.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(.3, .7, .3, 1)";

export function animate(felt, event) {
  if (stillness.matches) return;
  const part = (seat, selector) => felt.querySelector(`[data-seat="${seat}"] ${selector}`);
  const pool = felt.querySelector(".pool .chips");
  if (event.type === "play") slide(felt.querySelector(".trick li:last-child"), part(event.seat, ".plate"));
  if (event.type === "turn") slide(felt.querySelector(".turn-up .card"), pool);
  if (event.type === "exchange" && event.draw.length) slide(part(event.seat, ".fan"), pool);
  if (event.type === "declare" && event.cards) slide(part(event.seat, ".fan"), felt.querySelector(".miss"));
  if (event.type === "deal") for (const fan of felt.querySelectorAll(".fan")) slide(fan, part(event.dealer, ".plate"));
  event.delta?.forEach((delta, seat) => {
    const purse = part(seat, ".purse");
    if (purse && delta > 0) pay(felt, pool, purse, delta, 0);
    // The pool is paid out before the looed pay in.
    if (purse && delta < 0) pay(felt, purse, pool, -delta, event.type === "settle" ? 450 : 0);
  });
}

/** How to move `element` so that it lies over `target`. */
function offset(element, target) {
  const [from, to] = [element, target].map((each) => each.getBoundingClientRect());
  return `${to.x + to.width / 2 - from.x - from.width / 2}px ${to.y + to.height / 2 - from.y - from.height / 2}px`;
}

function slide(element, from) {
  element.animate({ translate: [offset(element, from), "0 0"], opacity: [0.2, 1] }, { duration: 320, easing: EASING });
}

function pay(felt, from, to, count, delay) {
  for (let at = 0; at < Math.min(count, 6); at++) {
    const flying = felt.appendChild(chip());
    flying.classList.add("flying");
    const path = { translate: [offset(flying, from), offset(flying, to)], opacity: [1, 1] };
    flying.animate(path, { duration: 650, delay: delay + 70 * at, easing: EASING }).onfinish = () => flying.remove();
  }
}
