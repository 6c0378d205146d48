// A change of the state, told as a plain before and after.

import { humanize } from "../forms/schema.js";
import { h } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";
import { applyPatch, isObject, same } from "../lib/patch.js";

export function wordFor(table, key) {
  const common = {
    out: t("Out"),
    hidden: t("Hidden"),
    conditions: t("Conditions"),
    name: t("Name"),
    seat: t("Played by"),
    round: t("Round"),
    phase: t("Phase"),
    active: t("Now"),
    order: t("Order of play"),
    act: t("Actions"),
  };
  const words = { ...common, ...table.game.words() };
  if (Object.hasOwn(words, key)) return words[key];
  const { characters, seats } = table.state;
  return (
    characters[key]?.name ??
    (seats[key] && table.seatName(key)) ??
    table.ruleset.sheet.properties[key]?.title ??
    humanize(key)
  );
}

function told(table, value) {
  if (value === undefined || value === null || value.length === 0) return "—";
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  if (Array.isArray(value)) return value.map((part) => told(table, part)).join(", ");
  if (!isObject(value)) return typeof value === "string" ? wordFor(table, value) : String(value).replace("-", "−");
  if (value.characters)
    return `${listed(value.characters.map((id) => wordFor(table, id)))} (${value.initiative ?? "–"})`;
  return value.name ?? t("Yes");
}

/** [path, before, after] for each value that differs. A list, or a thing that comes or goes, counts as one value. */
function differences(before, after, path = []) {
  if (same(before, after)) return [];
  if (!isObject(before) || !isObject(after)) return [[path, before, after]];
  return Object.keys({ ...before, ...after }).flatMap((key) => differences(before[key], after[key], [...path, key]));
}

const WRAPPERS = ["characters", "status", "sheet", "table", "combat"];

/** What people would notice, leaving out the bookkeeping. */
function noticeable({ characters, table, options, combat }) {
  return {
    characters,
    table,
    options,
    combat: { round: combat?.round, phase: combat?.phase, active: combat?.active, order: combat?.order },
  };
}

export function changeTable(table, before, patch) {
  const rows = differences(noticeable(before), noticeable(applyPatch(before, patch)));
  if (!rows.length) return h("p.muted", t("No sheet or counter changes."));
  const label = (path) =>
    path
      .filter((key) => !WRAPPERS.includes(key))
      .map((key) => wordFor(table, key))
      .join(" · ");
  return h(
    "table.grid.changes",
    h("thead", h("tr", h("td"), h("th", { scope: "col" }, t("Before")), h("th", { scope: "col" }, t("After")))),
    h(
      "tbody",
      rows.map(([path, was, is]) =>
        h(
          "tr",
          h("th", { scope: "row" }, label(path)),
          h("td", told(table, was)),
          h("td", h("strong", told(table, is))),
        ),
      ),
    ),
  );
}
