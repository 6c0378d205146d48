// The small marks that rows, sheets and the log share.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";

/** On what players cannot see at all. */
export const secretMark = (text) => h("span.tag.secret", icon("secret"), text);

/** On what they see only in part. */
export const privateMark = (label) =>
  h("span.private-mark", { role: "img", title: label, "aria-label": label }, icon("secret"));

export const conditionText = ({ name, until_round: round }) =>
  round ? t("{name}, until round {round}", { name, round }) : name;
