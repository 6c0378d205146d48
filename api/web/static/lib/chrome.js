// What every page has around its content.

import { fill, h } from "./dom.js";
import { language, switchLanguage, t } from "./i18n.js";
import { iconButton } from "./icons.js";
import { browser } from "./storage.js";

export const brand = () =>
  h(
    "a.brand",
    { href: "/", "aria-label": "Intrigue" },
    h("img", { src: "/web/static/icon.svg", alt: "" }),
    h("span", "Intrigue"),
  );

function switchTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  browser.set("theme", dataset.theme);
}

export function preferences() {
  const [code, name] = language === "fr" ? ["en", "English"] : ["fr", "Français"];
  return h(
    "div.preferences",
    h("button.quiet", { lang: code, onclick: switchLanguage }, name),
    iconButton("moon", t("Light or dark"), switchTheme),
  );
}

/** A page that is one card. */
export function showCard(title, ...content) {
  fill(document.body, h("header.masthead", brand(), preferences()), h("main.lone.card", h("h1", title), content));
}

export const roleName = (role) => ({ gm: t("GM"), player: t("Player"), spectator: t("Spectator") })[role];

export const sessionInAddress = () => decodeURIComponent(location.pathname.split("/")[2]);
