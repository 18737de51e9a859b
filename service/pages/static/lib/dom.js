// Building elements. A string is always a text node, so nobody's name can become markup.

/** `h("a.note", {href}, "text", child, [more])`. Null and false are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElement(tag), classes, content);
}

export function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, content);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(given));
  return element;
}

/** Like `fill`, but the keyboard's focus stays on the control of the same name, or else in the region. */
export function refill(region, ...children) {
  const nameOf = (control) => `${control.name} ${control.ariaLabel ?? control.labels?.[0]?.textContent ?? control.textContent}`;
  const focused = region.contains(document.activeElement) && nameOf(document.activeElement);
  fill(region, children);
  if (!focused) return;
  const same = [...region.querySelectorAll("a, button:enabled, input:enabled, select")].find((each) => nameOf(each) === focused);
  region.tabIndex = -1;
  (same ?? region).focus({ preventScroll: true });
}

/** The milliseconds within which a second tap is taken to be part of the first. */
export const DOUBLE_TAP = 400;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A phone, as the style sheets tell one. */
export const narrow = matchMedia("(max-width: 640px)");

export const byId = (id) => document.getElementById(id);

/** Text for screen readers alone. */
export const spoken = (...text) => h("span.spoken", text);

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

export const iconButton = (name, label, onclick) =>
  h("button.round", { type: "button", "aria-label": label, title: label, onclick }, icon(name));

/** `choices` are pairs of a value and its label. */
export const select = (attributes, choices, chosen) =>
  h("select", attributes, choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

/** A table under a row of headings. */
export const table = (head, rows) => h("table", h("thead", h("tr", head)), h("tbody", rows));

/** A dialog that leaves the page when it is closed. */
export function openDialog(title, ...content) {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = h("dialog", { "aria-label": title, onclose },
    h("h2", { dir: "auto" }, title), content, close);
  document.body.append(dialog);
  dialog.showModal();
  ignoreTaps(dialog);
  return dialog;

  function onclose() {
    dialog.remove();
    ignoreTaps(byId("main"));
  }
}

/** The second half of a double tap must not land on whatever has just come under the finger. */
function ignoreTaps(element) {
  element.style.pointerEvents = "none";
  pause(DOUBLE_TAP).then(() => (element.style.pointerEvents = ""));
}

const given = (value) => value !== null && value !== undefined && value !== false;

function dress(element, classes, content) {
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (given(value)) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, content);
}
