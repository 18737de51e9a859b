// Where the reader was on a page, for when they reload it or come Back to it.

const name = () => `place:${location.pathname}${location.search}`;
const isReturning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";

/** Anything put in here is there again on their return. */
export const place = (isReturning && JSON.parse(sessionStorage.getItem(name()))) || {};

addEventListener("pagehide", () => sessionStorage.setItem(name(), JSON.stringify({ ...place, scrolled: scrollY })));

// The browser gives up restoring the scroll before the page has drawn itself that long.
if (place.scrolled) {
  const growth = new ResizeObserver(() => scrollTo(0, place.scrolled));
  growth.observe(document.body);
  for (const sign of ["pointerdown", "wheel", "keydown", "scrollend"]) {
    addEventListener(sign, () => (sign !== "scrollend" || scrollY >= place.scrolled - 1) && growth.disconnect());
  }
}
