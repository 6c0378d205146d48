// From an offer or a bare command to a sent one, asking only for what is missing.

import { objectField } from "../forms/field.js";
import { oneOf } from "../forms/inputs.js";
import { fieldsWhere, resolve } from "../forms/schema.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { same, valueAt } from "../lib/patch.js";
import { play } from "./keypad.js";

/** Set by the keypad, by "Allow anyway" and by the server. */
const NEVER_ASKED = ["type", "dice", "ruling", "answers"];

/** The context of a form at this table. `subject(path)` is the character that a field is about. */
export function formContext(table, root, subject = () => null) {
  const { seats, characters } = table.state;
  const seated = Object.keys(seats).filter((id) => seats[id].role !== "spectator" && !seats[id].left);
  return {
    root,
    references: (kind) =>
      kind === "seat"
        ? seated.map((id) => [id, table.seatName(id)])
        : Object.keys(characters).map((id) => [id, characters[id].name]),
    suggest: (path) => [...new Set(table.game.suggest(path.at(-1), characters[subject(path)], table))],
  };
}

/** The form of one command. What it does not show is kept as it came. */
export function commandForm(table, command, { front, omit = [], compact } = {}) {
  const schema = table.ruleset.commands[command.type];
  // A fight is nearly always for everyone who stands.
  if (command.type === table.typeOf("start_combat") && !command.characters && !command.groups) {
    const standing = Object.entries(table.state.characters).filter(([, { out }]) => !out);
    command = { ...command, characters: standing.map(([id]) => id) };
  }
  const hidden = [...NEVER_ASKED, ...omit];
  const kept = Object.fromEntries(Object.entries(command).filter(([name]) => hidden.includes(name)));
  const node = h("div", {
    // Weapons and skills are suggested from the sheet of whoever is chosen.
    onchange: ({ target }) =>
      target.closest("[data-field$=character]") && draw(read(), target.closest("[data-field]").dataset.field),
  });
  let form;
  const read = () => table.game.tidy({ ...form.read(), ...kept });
  function draw(value, focused) {
    const subject = (path) => valueAt(value, path.slice(0, -1))?.character ?? value.target;
    const unfolded = node.querySelector("details")?.open;
    form = objectField(schema, value, formContext(table, schema, subject), { front, omit: hidden, compact });
    fill(node, form.node);
    if (unfolded) node.querySelector("details").open = true;
    if (focused) node.querySelector(`[data-field="${focused}"] :is(:checked, select)`)?.focus();
  }
  draw(command);
  return { node, read };
}

function pickTarget(table, { targets, command }) {
  const face = (id) => [
    h("strong", table.nameOf(id)),
    h("small", table.game.glance(table.state.characters[id], table)),
  ];
  const field = oneOf(
    targets.map((id) => [id, face(id)]),
    targets.length === 1 ? targets[0] : command.target,
    { label: t("Target"), required: true, spread: true },
  );
  return { node: h("div.field.targets", h("div.label", t("Target")), field.node), read: field.read };
}

/** The last way chosen for each command, which spares an attack a tap when the next shot is at the same range. */
const lastWays = new Map();

function pickChoice(table, { choices, command, kind }) {
  const { required, properties } = table.ruleset.commands[command.type];
  const fields = new Set(choices.flatMap(({ patch }) => Object.keys(patch)));
  const label = fields.size === 1 ? properties[[...fields][0]].title : t("How");
  const isNeeded = Object.keys(choices[0].patch).some((name) => required.includes(name));
  const given = choices.find(({ patch }) => Object.keys(patch).every((name) => same(patch[name], command[name])));
  const last = choices.find(({ patch }) => same(patch, lastWays.get(command.type)));
  const isObvious = kind === "attack" ? isNeeded : choices.length === 1;
  const start = given ?? (isObvious ? (last ?? choices[0]) : undefined);
  const { node, read } = oneOf(
    choices.map((choice) => [choice.patch, choice.label]),
    start?.patch,
    {
      label,
      required: isNeeded || Boolean(given),
      spread: true,
      onchange: (patch) => lastWays.set(command.type, patch),
    },
  );
  return { node: h("div.field", h("div.label", label), node), read };
}

/** Takes up an offer of the API: at once if it needs nothing, else through a short form. */
export function takeOffer(table, offer) {
  const { command, label, kind, character, cost, ask, targets, choices } = offer;
  if (!ask.length && !targets.length && !choices.length) return play(table, command, label);

  const target = targets.length > 0 && pickTarget(table, offer);
  const choice = choices.length > 0 && pickChoice(table, offer);
  const settled = [
    ...(character ? ["character"] : []),
    ...(target ? ["target"] : []),
    ...(kind === "attack" ? ["weapon"] : []),
  ];
  // What every choice sets is not asked a second time.
  const chosen = Object.keys(choices[0]?.patch ?? {}).filter((name) => choices.every(({ patch }) => name in patch));
  const mayEnd = kind === "attack" && table.state.combat?.active.includes(character);
  const schema = table.ruleset.commands[command.type];
  // A group of fields goes last, or those after it would seem to be its own.
  const isGroup = (name) => Boolean(resolve(schema.properties[name], schema).properties);
  const front = [...new Set([...ask, ...table.game.handy, ...(mayEnd ? ["end_turn"] : [])])].sort(
    (a, b) => isGroup(a) - isGroup(b),
  );
  const about = ask.includes("character") ? { character: table.actor } : {};
  const form = commandForm(
    table,
    { ...about, ...command },
    { front, omit: [...settled, ...chosen].filter((name) => !ask.includes(name)) },
  );

  function run() {
    const whole = { ...form.read(), ...(choice && choice.read()), ...(target && { target: target.read() }) };
    if (whole.targets) {
      whole.targets = [...new Set([whole.target, ...whole.targets].filter(Boolean))];
      delete whole.target;
    }
    return play(table, whole, label);
  }
  const title = character ? `${table.nameOf(character)} · ${label}` : label;
  const verb = kind === "attack" ? t("Roll") : t("Confirm");
  openDialog({
    title,
    body: [target && target.node, choice && choice.node, form.node],
    submit: { label: cost ? `${verb} · ${cost}` : verb, run },
  });
}

/** Opens the whole form of a command, whether or not it is on offer. A `character` that is given is not asked. */
export function compose(table, name, given = {}, { front, title } = {}) {
  const type = table.typeOf(name);
  const schema = table.ruleset.commands[type];
  const about = schema.required?.includes("character") && table.actor ? { character: table.actor } : {};
  front ??= fieldsWhere(schema, (field) => !field["x-advanced"]);
  const form = commandForm(table, { type, ...about, ...given }, { front, omit: given.character ? ["character"] : [] });
  openDialog({
    title: given.character ? `${table.nameOf(given.character)} · ${title ?? schema.title}` : schema.title,
    body: [!title && schema.description && h("p.muted", schema.description), form.node],
    submit: { label: t("Confirm"), run: () => play(table, form.read(), schema.title) },
  });
}
