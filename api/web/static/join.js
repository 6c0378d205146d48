// Where an invite's QR code leads: type a name and sit down.

import { api, Refusal } from "./lib/api.js";
import { sessionInAddress, showCard } from "./lib/chrome.js";
import { fill, h } from "./lib/dom.js";
import { loadMessages, t } from "./lib/i18n.js";
import { playLink, rememberSeat, seatsAt } from "./lib/seats.js";
import { tab, takeFragment } from "./lib/storage.js";

const session = sessionInAddress();
const invite = takeFragment() || tab.get(`invite.${session}`);
tab.set(`invite.${session}`, invite);
await loadMessages();

/** An old invite leads to the campaign's latest session. */
async function sit(at, name) {
  try {
    const { token } = await api(`/v1/sessions/${encodeURIComponent(at)}/seats`, { token: invite, json: { name } });
    rememberSeat(token, session, { name, role: "player" });
    location.replace(playLink(at, token));
  } catch (error) {
    if (!error.next) throw error;
    await sit(error.next, name);
  }
}

async function onsubmit(event) {
  event.preventDefault();
  if (button.disabled) return;
  button.disabled = true;
  try {
    await sit(session, name.value.trim());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(problem, error.code === "unauthorized" ? t("This invite has ended. Ask the GM for a new one.") : error.detail);
    button.disabled = false;
  }
}

const mine = seatsAt(session).filter((seat) => seat.role !== "gm");
const name = h("input", { type: "text", id: "name", required: true, maxlength: 200, autocomplete: "given-name" });
const button = h("button.big", { type: "submit", class: { primary: !mine.length } }, t("Sit down"));
const problem = h("div.problem", { role: "alert" });

showCard(
  t("Join the table"),
  mine.map((seat) =>
    h("a.button.primary.big", { href: playLink(session, seat.token) }, t("Continue as {name}", { name: seat.name })),
  ),
  h(
    "form",
    { onsubmit },
    h("label.label", { for: "name" }, mine.length ? t("Someone else? Your name") : t("Your name")),
    name,
    problem,
    button,
  ),
);
if (!mine.length) name.focus();
