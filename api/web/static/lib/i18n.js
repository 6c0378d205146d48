import { browser } from "./storage.js";

const LANGUAGES = ["en", "fr"];
const preferred = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => LANGUAGES.includes(code));

export const language = browser.get("language") ?? preferred ?? "en";
let messages = {};

/** Loads the pages' words, and those of a game if one is named. */
export async function loadMessages(game = "") {
  const areas = language === "en" ? [] : [...new Set(["", game])];
  const load = async (area) => (await fetch(`/web/${language}.json?game=${area}`)).json();
  messages = Object.assign(Object.create(null), ...(await Promise.all(areas.map(load))));
  document.documentElement.lang = language;
}

export function switchLanguage() {
  browser.set("language", language === "fr" ? "en" : "fr");
  location.reload();
}

export function t(english, values = {}) {
  return (messages[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

export const listed = (names) => new Intl.ListFormat(language).format(names);

/** For matching what people type: no case and no accents. */
export const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
