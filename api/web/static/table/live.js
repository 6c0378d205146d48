// Keeps a table up to date. A browser allows six connections to a server across all its tabs, so
// only the tab last looked at holds a stream. It rings the others, which also ask now and then.

import { request } from "../lib/api.js";

const TICK_MS = 1500;
const TICKS_BETWEEN_CHECKS = 10;

/** Resolves when the seat is gone. */
export function keepLive(table) {
  const tabs = new BroadcastChannel("intrigue");
  let claimed = 0;
  let stream = null;
  let ticks = 0;

  async function listen() {
    const mine = (stream = new AbortController());
    try {
      const { body } = await request(`${table.path}/stream?after=${table.state.seq}`, {
        token: table.token,
        signal: mine.signal,
      });
      const reader = body.getReader();
      // The stream is only a bell: whatever it brings, the table reads what it lacks.
      while (!(await reader.read()).done) {
        table.sync();
        tabs.postMessage({ rung: table.path });
      }
    } catch {
      // Whatever broke it, the sync below tells whether the server is there, and the next tick reopens it.
    }
    if (stream === mine) stream = null;
    if (!mine.signal.aborted) table.sync();
  }

  function hangUp() {
    stream?.abort();
    stream = null;
  }

  function claim() {
    if (document.hidden || table.unseated) return;
    claimed = Date.now();
    tabs.postMessage({ claimed });
    // A phone that slept may hold a dead stream with no sign of it.
    hangUp();
    table.sync().then(() => claimed && !stream && table.online && listen());
  }

  tabs.onmessage = ({ data }) => {
    if (data.rung === table.path) table.sync();
    if (data.freed) claim();
    if (data.claimed >= claimed) {
      claimed = 0;
      hangUp();
    }
  };

  async function tick() {
    const due = ++ticks % TICKS_BETWEEN_CHECKS === 0;
    if (!due && table.online && (stream || document.hidden)) return;
    const { seq } = table.state;
    await table.sync();
    // News that the stream did not bring means that it is dead.
    if (!table.online || table.state.seq !== seq) hangUp();
    if (claimed && !stream && table.online) listen();
  }

  const timer = setInterval(tick, TICK_MS);
  addEventListener("focus", () => stream || claim());
  addEventListener("online", claim);
  addEventListener("offline", () => table.sync());
  addEventListener("pagehide", () => claimed && tabs.postMessage({ freed: true }));
  document.addEventListener("visibilitychange", claim);
  claim();

  return new Promise((resolve) =>
    table.onChange(() => {
      if (!table.unseated) return;
      clearInterval(timer);
      hangUp();
      resolve();
    }),
  );
}
