// The names suggested for a session.

import { language, t } from "./i18n.js";

const day = new Intl.DateTimeFormat(language, { day: "numeric", month: "long" });
const nameOn = (date) => t("Game of {date}", { date: day.format(date) });
const isDated = (name) => Array.from({ length: 366 }, (_, n) => nameOn(new Date(2000, 0, n + 1))).includes(name);

export const todaysName = () => nameOn(new Date());

/** A dated name takes today's date, and any other the next number. */
export function nameAfter(name) {
  if (isDated(name)) return name === todaysName() ? `${name} (2)` : todaysName();
  const [, stem, count = 1] = name.match(/^(.*?)(?: (\d+))?$/s);
  return `${stem} ${Number(count) + 1}`;
}
