// The table: finds this tab's seat, then draws the session and keeps it live.

import { api, Refusal } from "./lib/api.js";
import { sessionInAddress, showCard } from "./lib/chrome.js";
import { h } from "./lib/dom.js";
import { loadMessages, t } from "./lib/i18n.js";
import { playLink, rememberSeat, tokenFor } from "./lib/seats.js";
import { takeFragment } from "./lib/storage.js";
import { mountTable } from "./table/layout.js";
import { keepLive } from "./table/live.js";
import * as plainGame from "./table/plain.js";
import { Table } from "./table/table.js";

const session = sessionInAddress();
const token = tokenFor(session, takeFragment());
const readingThePast = new URLSearchParams(location.search).has("past");

async function loadGame(name) {
  if (!document.documentElement.dataset.games.split(" ").includes(name)) return plainGame;
  document.head.append(h("link", { rel: "stylesheet", href: `/web/games/${name}/style.css` }));
  const [game] = await Promise.all([import(`/web/games/${name}/index.js`), loadMessages(name)]);
  return { ...plainGame, ...game };
}

function showNoSeat() {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  showCard(
    t("This link no longer opens a seat"),
    h("p", t("Ask the GM for a new one. A GM gets theirs from the server's command line:")),
    h("code", `intrigue gm-link ${session}`),
  );
}

/** Last week's link leads to this week's session. */
function followCampaign(table) {
  if (!table.state.next || readingThePast) return false;
  location.replace(playLink(table.state.next, token));
  return true;
}

async function sitDown() {
  const path = `/v1/sessions/${encodeURIComponent(session)}`;
  const [me, state] = await Promise.all([api(`${path}/me`, { token }), api(path, { token })]);
  const [ruleset, game] = await Promise.all([api(`/v1/rulesets/${state.ruleset}`), loadGame(state.ruleset)]);
  const table = new Table({ path, token, me, state, ruleset, game });
  rememberSeat(token, session, {
    ...me,
    ...(!state.next && { current: session, title: state.name, game: ruleset.title }),
  });
  if (followCampaign(table)) return;
  await table.catchUp();
  document.title = `${state.name} · Intrigue`;
  mountTable(table);
  table.onChange(() => followCampaign(table));
  await keepLive(table);
  showNoSeat();
}

async function start() {
  try {
    await sitDown();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "unauthorized") return showNoSeat();
    showCard(t("Waiting for the server"), h("p", error.detail));
    setTimeout(start, 2000);
  }
}

await loadMessages();
if (token) await start();
else showNoSeat();
