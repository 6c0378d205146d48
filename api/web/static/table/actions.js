// What this seat may do now, as the API offers it.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { browser } from "../lib/storage.js";
import { takeOffer } from "./compose.js";
import { openPalette } from "./palette.js";
import { actionButton } from "./send.js";
import { nextOffers } from "./turnbar.js";

const offersWhere = (table, test) => (table.canWrite ? table.offers.offers.filter((offer) => !nextOffers(table).includes(offer) && test(offer)) : []);

function offerButton(table, offer) {
  const { kind, label, cost, character, command } = offer;
  return actionButton(
    table,
    `button.offer.${kind}-offer`,
    { key: `${character} ${label}`, title: table.ruleset.commands[command.type].description },
    () => takeOffer(table, offer),
    { attack: () => icon("target"), reaction: () => icon("bolt") }[kind]?.(),
    kind === "reaction" && character && [h("span.who", table.nameOf(character)), " "],
    h("span", label),
    cost && [" ", h("span.cost", cost)],
  );
}

const buttons = (table, offers) => offers.length > 0 && h("div.buttons", offers.map((offer) => offerButton(table, offer)));

export const reactions = (table) => offersWhere(table, ({ kind }) => kind === "reaction").map((offer) => offerButton(table, offer));

function diceSwitch(table) {
  const allowed = { anyone: true, gm: table.isGm }[table.state.options.table_dice ?? "anyone"];
  function onclick() {
    browser.set(`own-dice.${table.me.seat}`, !table.ownDice);
    table.set({ ownDice: !table.ownDice });
  }
  const title = t("Roll real dice, and enter them on a keypad");
  return allowed && h("button.small.toggle", { "aria-pressed": table.ownDice, title, onclick }, icon("dice"), t("Real dice"));
}

export function actions(table) {
  const { actor } = table;
  if (!table.canWrite || !actor) return null;
  const mine = offersWhere(table, ({ kind, character }) => character === actor && kind !== "reaction");
  const attacks = mine.filter(({ kind }) => kind === "attack");
  return [
    h("header", h("h2", table.nameOf(actor)), diceSwitch(table)),
    buttons(table, attacks),
    buttons(table, mine.filter((offer) => !attacks.includes(offer))),
    !mine.length && h("p.muted", t("Nothing to do just now.")),
  ];
}

export function tableActions(table) {
  if (!table.canWrite) return null;
  const offers = offersWhere(table, ({ kind, character }) => !character && kind !== "reaction");
  return [
    h("h2.overline", t("The table")),
    h(
      "div.buttons",
      offers.map((offer) => offerButton(table, offer)),
      h("button.offer", { key: "all", "aria-keyshortcuts": "/", onclick: () => openPalette(table) }, icon("search"), t("All commands")),
    ),
  ];
}
