// Replaying a round on the sheets, and going back to a moment of it.

import { checkbox } from "../forms/inputs.js";
import { attempt, openDialog, showToast } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { applyPatch } from "../lib/patch.js";
import { section } from "./kit.js";
import { send } from "./send.js";

/** Shows a round, by default the latest in which anything happened. */
export async function openReplay(table, index) {
  const { rounds } = await table.api("/rounds");
  if (!rounds.length) return showToast(h("p", t("No round has been played yet.")));
  index ??= Math.max(
    0,
    rounds.findLastIndex(({ opened, last }) => last > opened),
  );
  const { combat, round, opened } = rounds[index];
  const { before, steps } = await table.api(`/rounds/${combat}/${round}`);
  const states = [before];
  for (const { changes } of steps) states.push(applyPatch(states.at(-1), changes));
  const seqs = [opened, ...steps.map(({ entry }) => entry.seq)];
  const texts = [t("Round {round} begins.", { round }), ...steps.map(({ entry }) => entry.text)];
  table.set({ replay: { rounds, index, states, seqs, texts, step: 0 }, pane: "play" });
  document.querySelector(".replay input")?.focus();
}

export function replayBar(table) {
  const { rounds, index, states, seqs, texts, step } = table.replay;
  const go = (to) => table.set({ replay: { ...table.replay, step: Math.min(Math.max(to, 0), states.length - 1) } });
  const name = ({ combat, round }) =>
    rounds.at(-1).combat > 1 ? t("Fight {combat}, round {round}", { combat, round }) : t("Round {round}", { round });
  return h(
    "div.replay",
    { role: "group", "aria-label": t("Replay") },
    h(
      "select",
      { "aria-label": t("Round"), onchange: ({ target }) => attempt(() => openReplay(table, Number(target.value))) },
      rounds.map((round, value) => h("option", { value, selected: value === index }, name(round))),
    ),
    h(
      "div.slider",
      iconButton("back", t("Step back"), () => go(step - 1)),
      h("input", {
        type: "range",
        min: 0,
        max: states.length - 1,
        value: step,
        "aria-label": t("Moment"),
        oninput: ({ target }) => go(Number(target.value)),
      }),
      iconButton("forward", t("Step forward"), () => go(step + 1)),
    ),
    table.isGm &&
      !table.state.closed &&
      h("button", { onclick: () => attempt(() => undoTo(table, seqs[step])) }, t("Undo to here")),
    h("button.live", { onclick: () => table.set({ replay: null }) }, t("Back to the game")),
    h("p", { "aria-live": "polite" }, h("strong", `${step}/${states.length - 1}`), " ", texts[step]),
  );
}

/** Asks before undoing all that followed an entry, and offers to keep the sheets made since. */
export async function undoTo(table, to) {
  await table.sync();
  const { seq } = table.state;
  const later = (await table.log.read(to + 1, seq)).filter((entry) => table.isGameEntry(entry) && !entry.undone);
  if (!later.length) return showToast(h("p", t("Nothing has happened since.")));
  const makesSheets = ({ events }) => events.some(({ type }) => ["character_added", "sheet_written"].includes(type));
  const sheets = later.filter(makesSheets).map((entry) => ({ seq: entry.seq, ...checkbox(entry.text, true) }));
  const others = later.filter((entry) => !makesSheets(entry));

  async function run() {
    const keep = sheets.filter((sheet) => sheet.read()).map((sheet) => sheet.seq);
    await send(table, { type: "undo", to, ...(keep.length && { keep }) }, seq);
    table.set({ replay: null });
  }
  openDialog({
    title: t("Undo to here"),
    body: [
      sheets.length > 0 &&
        section(
          t("Keep the sheets made since"),
          sheets.map((sheet) => sheet.node),
        ),
      others.length > 0 &&
        section(
          t("This is undone"),
          h(
            "ul.dropped",
            others.map(({ text }) => h("li", text)),
          ),
        ),
    ],
    submit: { label: t("Undo to here"), run, danger: true },
  });
}
