// Buttons, forms and dialogs that do something. Each says a refusal beside itself, and takes a double tap for one.

import { Problem } from "./api.js";
import { DOUBLE_TAP, fill, h, openDialog, pause } from "./dom.js";

/** A place for a refusal's sentence. */
export const faultLine = () => h("p.fault", { role: "alert" });

export function sayFault(status, problem) {
  if (!(problem instanceof Problem)) reportError(problem);
  // A whole sentence needs no pointer to its field before it.
  fill(status, h("span.fault", problem.message.replace(/^\/\w+: (?!Must |Is )/, "")));
  status.scrollIntoView({ block: "nearest" });
}

/** Does `work`, unless `control` is at work or has only just been used. It may be a group of buttons. */
export async function guarded(control, status, work) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  fill(status);
  await Promise.all([Promise.resolve().then(work), pause(DOUBLE_TAP)]).catch((problem) => sayFault(status, problem));
  control.ariaDisabled = null;
}

export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);

/** A button. What goes wrong is said in `status`. */
export function action(label, status, work, attributes) {
  const element = button(label, () => guarded(element, status, work), attributes);
  return element;
}

/** Leaves the page. It is done only when the page is next shown, so that a slow start invites no second tap. */
export function goTo(path) {
  location.assign(path);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** `work` is given the form's named fields. */
export function form(label, work, ...fields) {
  const [submit, status] = [h("button.primary", label), faultLine()];
  const onsubmit = (event) => {
    event.preventDefault();
    guarded(submit, status, () => work(Object.fromEntries(new FormData(element))));
  };
  const element = h("form.asking", { onsubmit }, fields, status, h("div.actions", submit));
  return element;
}

/** A form in a dialog, which closes once `work` is done. */
export function ask(title, label, work, ...fields) {
  const done = async (filled) => {
    await work(filled);
    dialog.close();
  };
  const dialog = openDialog(title, form(label, done, fields));
}

/**
 * Like `ask`, but it first shows what would happen. `rehearse(filled)` gives that as `shown`, and a function to
 * `commit` it. A change to any field, or a refusal, calls for another look.
 */
export function askAfterLooking(title, label, rehearse, ...fields) {
  const LOOK = "See what it does";
  const preview = h("div.preview", { role: "status" });
  let commit, edits = 0;

  function startAgain() {
    [commit, edits] = [null, edits + 1];
    fill(preview);
    fill(submit, LOOK);
  }

  async function look(filled) {
    const [editsSoFar, rehearsed] = [edits, await rehearse(filled)];
    if (edits !== editsSoFar) return;
    commit = rehearsed.commit;
    fill(preview, rehearsed.shown);
    if (commit) fill(submit, label);
    submit.scrollIntoView({ block: "nearest" });
  }

  async function go() {
    await commit().catch((problem) => {
      if (!problem.isPassing) startAgain();
      throw problem;
    });
    dialog.close();
  }

  const element = form(LOOK, (filled) => (commit ? go() : look(filled)), fields, preview);
  const submit = element.querySelector(":scope > .actions > .primary");
  element.addEventListener("input", startAgain);
  const dialog = openDialog(title, element);
}
