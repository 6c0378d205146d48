// Every command of the game, on offer or not.

import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { language, plain, t } from "../lib/i18n.js";
import { addCharacter, editCharacter } from "./characters.js";
import { compose } from "./compose.js";
import { openSheetFiles } from "./files.js";
import { editHouseRules } from "./session.js";

/** These start from a line of the log, from a replay or from the turn bar. */
const ELSEWHERE = ["amend", "undo", "redo"];

function open(table, type) {
  if (type === table.typeOf("add_character")) return addCharacter(table);
  if (type === table.typeOf("add_characters")) return openSheetFiles(table);
  if (type === table.typeOf("edit_character")) return table.actor && editCharacter(table, table.actor);
  return type === "set_options" ? editHouseRules(table) : compose(table, type);
}

export function openPalette(table) {
  const commands = Object.entries(table.ruleset.commands)
    .filter(([type, schema]) => !ELSEWHERE.includes(type) && (table.isGm || !schema["x-gm"]))
    .sort(([, a], [, b]) => a.title.localeCompare(b.title, language));
  const list = h("div.menu.palette");

  function item([type, { title, description }]) {
    function onclick() {
      dialog.close();
      open(table, type);
    }
    return h("button", { onclick, "data-command": type }, h("strong", title), " ", h("small", description));
  }
  function draw() {
    const has = (text = "") => plain(text).includes(plain(search.value.trim()));
    const byTitle = commands.filter(([, { title }]) => has(title));
    const found = new Set([...byTitle, ...commands.filter(([type, { description }]) => has(type) || has(description))]);
    fill(list, [...found].map(item), !found.size && h("p.muted", t("No command matches.")));
  }
  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  }
  const search = h("input", {
    type: "search",
    "aria-label": t("Search"),
    placeholder: t("Search"),
    autofocus: true,
    oninput: draw,
    onkeydown,
  });
  const dialog = openDialog({ title: t("All commands"), body: [search, list], wide: true });
  draw();
}
