// The seats that this browser has sat in, latest first:
// {token, sessions, title, ruleset, name, role, seen, invites?}. A token serves a whole campaign.

import { browser, tab } from "./storage.js";

export const knownSeats = () => browser.get("seats") ?? [];

export const seatOf = (token) => knownSeats().find((seat) => seat.token === token);

export const seatsAt = (session) => knownSeats().filter((seat) => seat.sessions.includes(session));

export function rememberSeat(token, session, facts = {}) {
  const known = seatOf(token);
  const sessions = [...new Set([...(known?.sessions ?? []), session])];
  const seat = { ...known, ...facts, token, sessions, seen: Date.now() };
  browser.set("seats", [seat, ...knownSeats().filter((other) => other.token !== token)]);
}

export function forgetSeat(token) {
  browser.set(
    "seats",
    knownSeats().filter((seat) => seat.token !== token),
  );
}

/** Each tab keeps its own seat, so that a GM and a player can share a browser. */
export function tokenFor(session, fromLink) {
  const token = fromLink || tab.get(`seat.${session}`) || seatsAt(session)[0]?.token;
  if (token) tab.set(`seat.${session}`, token);
  return token;
}

export const playLink = (session, token) => `/play/${encodeURIComponent(session)}#${token}`;

/** Sits the GM at a session that was just created, copied or imported. */
export function sitAsGm({ id, token, invites }) {
  rememberSeat(token, id, { invites, role: "gm" });
  location.assign(playLink(id, token));
}
