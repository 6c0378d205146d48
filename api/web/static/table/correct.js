// Correcting a line of the log: change it, drop it or put something before it, and see what follows first.

import { dropdown, oneOf, textInput } from "../forms/inputs.js";
import { humanize } from "../forms/schema.js";
import { Refusal } from "../lib/api.js";
import { attempt, openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { same } from "../lib/patch.js";
import { changeTable } from "./changes.js";
import { sheetEditor } from "./characters.js";
import { commandForm, formContext } from "./compose.js";
import { eventsOf } from "./entries.js";
import { keypad } from "./keypad.js";
import { section } from "./kit.js";
import { undoTo } from "./replay.js";
import { send, withRuling } from "./send.js";

/** The entry's command as a form, with its dice. Only the rolls that are changed are sent: the server keeps the others. */
function changeForm(table, entry) {
  const { audience, salt, dice, ...command } = entry.command;
  const { properties } = table.ruleset.commands[command.type];
  const given = (name) => command[name] !== undefined && !same(command[name], properties[name].default);
  const filledIn = Object.keys(properties).filter((name) => given(name) && !properties[name]["x-advanced"]);
  const front = [...new Set(["character", ...(given("target") ? ["target"] : []), ...filledIn, ...table.game.handy])];
  const form = commandForm(table, command, { front, omit: ["sheet"], compact: true });
  const label = ({ purpose }) => {
    const base = purpose.replace(/[@:][^.]*|\.\d+/g, "");
    return table.ruleset.purposes[base] ?? (base === "roll" ? t("Dice") : humanize(base));
  };
  const rolls = eventsOf(entry, "dice_rolled").map((roll) => ({
    ...roll,
    count: roll.faces.length,
    label: label(roll),
  }));
  const pad = rolls.length > 0 && keypad(table, rolls);
  function read() {
    const old = (purpose) => rolls.find((roll) => roll.purpose === purpose).faces;
    const changed = Object.entries(pad ? pad.read() : {}).filter(([purpose, faces]) => !same(faces, old(purpose)));
    return { ...form.read(), ...(changed.length && { dice: Object.fromEntries(changed) }) };
  }
  return { node: h("div.stack", form.node, pad && section(t("Dice"), pad.node)), read };
}

/** A change of sheet, such as armour that was forgotten. */
function sheetChangeForm(table, start) {
  const holder = h("div.stack");
  let editor;
  function onchange(character) {
    editor = character && sheetEditor(table, character);
    fill(holder, editor?.node);
  }
  const who = dropdown(formContext(table).references("character"), start, {
    label: t("Onto the sheet of"),
    required: true,
    onchange,
  });
  onchange(who.read());
  return { node: h("div.stack", who.node, holder), read: () => editor.read() };
}

function insertForm(table, { character, target }) {
  const types = Object.entries(table.ruleset.commands)
    .filter(([, schema]) => schema["x-game"])
    .map(([type, { title }]) => [type, title])
    .sort(([, a], [, b]) => a.localeCompare(b, language));
  const holder = h("div");
  let form;
  function onchange(type) {
    if (type === table.typeOf("edit_character")) form = sheetChangeForm(table, target ?? character);
    else form = type && commandForm(table, { type, character }, { omit: ["sheet"], compact: true });
    fill(holder, form?.node);
  }
  return {
    node: h("div.stack", dropdown(types, undefined, { label: t("Command"), required: true, onchange }).node, holder),
    read: () => form.read(),
  };
}

export function correct(table, entry) {
  const forms = { change: changeForm(table, entry), insert: insertForm(table, entry.command) };
  const holder = h("div");
  const modes = [
    ["change", t("Change it")],
    ["drop", t("It never happened")],
    ["insert", t("Add something before")],
  ];
  const mode = oneOf(modes, "change", {
    label: t("How"),
    required: true,
    onchange: (chosen) => fill(holder, forms[chosen]?.node),
  });
  fill(holder, forms.change.node);

  function run() {
    const command = forms[mode.read()]?.read();
    return preview(
      table,
      entry,
      { type: "amend", entry: entry.seq, command, ...(mode.read() === "insert" && { insert: true }) },
      dialog,
    );
  }
  function rewind() {
    dialog.close();
    attempt(() => undoTo(table, entry.seq));
  }
  const dialog = openDialog({
    title: t("Correct"),
    wide: true,
    body: [h("blockquote", entry.text), mode.node, holder],
    extra:
      table.offers.undo &&
      !table.offers.undo.entries.includes(entry.seq) &&
      h("button.quiet", { onclick: rewind }, t("Undo to here")),
    submit: { label: t("See what changes"), run },
  });
}

/** Tries the amend, leaving out whatever the rules would now refuse, and says which those are. */
async function trial(table, amend) {
  const dryRun = (json) =>
    table.api("/commands?dry_run=true", { json, headers: { "If-Match": `"${table.state.seq}"` } });
  try {
    return { amend, conflicts: [], ...(await dryRun(amend)) };
  } catch (error) {
    if (error.code !== "amend_conflict") throw error;
    const without = { ...amend, drop: error.conflicts.map(({ entry }) => entry) };
    return { amend: without, conflicts: error.conflicts, ...(await dryRun(without)) };
  }
}

async function preview(table, entry, wanted, editor) {
  await table.sync();
  const before = table.state;
  const { amend, conflicts, entries, changes } = await trial(table, wanted).catch((error) => {
    const again = (command) => preview(table, entry, { ...wanted, command }, editor);
    throw wanted.command ? withRuling(table, error, wanted.command, again) : error;
  });
  const textOf = (seq) => table.log.entries.find((old) => old.seq === seq)?.text ?? t("Entry {seq}", { seq });
  const why = (seq) => conflicts.find((conflict) => conflict.entry === seq)?.detail;
  const lost = eventsOf(entries[0], "amended")[0].dropped.filter((seq) => seq !== entry.seq);
  const dropped = [...new Set([...conflicts.map((conflict) => conflict.entry), ...lost])];
  const replacement = amend.command ? entries[1].text : t("It never happened");
  const rerolled = entries.some((fresh) => eventsOf(fresh, "dice_rolled").some((roll) => roll.source === "server"));
  const reason = textInput({}, "", { label: t("Why (optional)"), compact: true });

  async function run() {
    try {
      await send(table, { ...amend, reason: reason.read() }, before.seq);
      editor.close();
    } catch (error) {
      if (error.code !== "stale") throw error;
      editor.run(() =>
        Promise.reject(new Refusal({ detail: t("Someone played meanwhile. Look at the changes again.") })),
      );
    }
  }
  const dialog = openDialog({
    title: t("Before and after"),
    wide: true,
    body: [
      h(
        "div.before-after",
        section(t("Before"), h("blockquote", entry.text)),
        section(t("After"), h("blockquote.after", replacement, amend.insert && ` ${entries[2]?.text ?? ""}`)),
      ),
      section(t("The table as it now stands"), changeTable(table, before, changes)),
      dropped.length > 0 &&
        section(
          t("No longer possible, and left out"),
          h(
            "ul.dropped",
            dropped.map((seq) => h("li", textOf(seq), " ", h("em", why(seq)))),
          ),
        ),
      rerolled &&
        h(
          "p.hint",
          t("This needs dice that were never rolled. They are only a sample here, and are rolled when you apply it."),
        ),
      reason.node,
    ],
    extra: h("button.quiet", { onclick: () => dialog.close() }, t("Back")),
    submit: { label: t("Apply the correction"), run },
  });
  return false;
}
