// Dialogs live outside what is redrawn, so nobody else's move can disturb a half-typed form.

import { Refusal } from "./api.js";
import { fill, h, uniqueId } from "./dom.js";
import { t } from "./i18n.js";
import { iconButton } from "./icons.js";

/** Why it was refused, and the GM's way past it if there is one. `run` carries that out. */
function explain(refusal, run) {
  const causes = (refusal.errors ?? []).filter(({ message }) => !refusal.detail.includes(message));
  return [
    h(
      "div",
      h("p", refusal.detail),
      causes.length > 0 && h("ul", causes.map(({ field, message }) => h("li", field && h("code", field), " ", message))),
    ),
    refusal.allow && h("button", { onclick: () => run(refusal.allow) }, t("Allow anyway")),
  ];
}

/**
 * `submit` is {label, run, danger?}. The dialog closes once `run` is done, unless it answers false;
 * a refusal is shown in place, and what was typed stays.
 */
export function openDialog({ title, body, submit, extra, wide }) {
  const heading = uniqueId();
  const problem = h("div.problem", { role: "alert" });
  const button = submit && h("button.primary", { type: "submit", class: { danger: submit.danger } }, submit.label);
  const close = () => dialog.close();
  let running = false;

  async function run(action, { stay = false } = {}) {
    if (running) return;
    running = true;
    form.setAttribute("aria-busy", true);
    fill(problem);
    try {
      if ((await action()) !== false && !stay) close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(problem, explain(error, run));
    } finally {
      running = false;
      form.removeAttribute("aria-busy");
    }
  }

  function onsubmit(event) {
    event.preventDefault();
    // A field that the browser objects to cannot be shown while it is folded away.
    for (const fold of form.querySelectorAll("details")) fold.open ||= Boolean(fold.querySelector("input:invalid"));
    if (submit && form.reportValidity()) run(submit.run);
  }

  const form = h(
    "form",
    { onsubmit, novalidate: true },
    h("header", h("h2", { id: heading }, title), iconButton("close", t("Close"), close)),
    h("div.body", body),
    problem,
    (submit || extra) && h("footer", extra, button),
  );
  const dialog = h("dialog", { "aria-labelledby": heading, class: { wide }, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  (form.querySelector("[autofocus]") ?? button)?.focus();
  return { close, run, button, element: dialog };
}

let toast;

export const dismissToast = () => toast?.remove();

export function showToast(content, { refused = false } = {}) {
  dismissToast();
  const shown = h(
    "div.toast",
    { role: refused ? "alert" : "status", class: { refused } },
    content,
    iconButton("close", t("Close"), dismissToast),
  );
  document.body.append((toast = shown));
  setTimeout(() => shown.remove(), refused ? 15_000 : 5000);
}

/** Runs what a lone button does. A refusal is told in a toast. */
export async function attempt(action) {
  dismissToast();
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showToast(explain(error, attempt), { refused: true });
  }
}

export const confirmThen = (title, text, run) =>
  openDialog({ title, body: h("p", text), submit: { label: title, run, danger: true } });

/** Asks for a file, and hands it to `use`. */
export const fileButton = (label, use) =>
  h(
    "label.button.file",
    label,
    h("input.unseen", {
      type: "file",
      async onchange({ target }) {
        if (target.files.length) await use(target.files[0]);
        target.value = "";
      },
    }),
  );
