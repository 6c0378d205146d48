// Sending a command exactly once.

import { randomKey } from "../lib/api.js";
import { attempt } from "../lib/dialog.js";
import { h } from "../lib/dom.js";

const DOUBLE_TAP_MS = 350;
const RETRIES_MS = [300, 1200];

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A command that may or may not have arrived. Sent again, it keeps its key. */
let unanswered = null;

async function post(table, command, seq) {
  const body = JSON.stringify(command);
  const key = unanswered?.body === body ? unanswered.key : randomKey();
  const headers = { "Idempotency-Key": key, ...(seq && { "If-Match": `"${seq}"` }) };
  unanswered = null;
  for (const wait of [...RETRIES_MS, null]) {
    try {
      return await table.api("/commands", { json: command, headers });
    } catch (error) {
      if (!["offline", "unavailable"].includes(error.code)) throw error;
      if (wait === null) {
        unanswered = { body, key };
        throw error;
      }
      await pause(wait);
    }
  }
}

/**
 * Holds the buttons that write until the page shows the result, and for at least the time of a double
 * tap: by its second half, the same spot may already end the next character's turn.
 */
export async function whileBusy(table, work) {
  const settled = pause(DOUBLE_TAP_MS);
  const mine = {};
  table.set({ busy: mine });
  try {
    return await work();
  } finally {
    settled.then(() => table.busy === mine && table.set({ busy: false }));
  }
}

/** Gives a refusal that a ruling would lift its "Allow anyway", which tries `again` with one. */
export function withRuling(table, error, command, again) {
  if (error.can_rule && table.isGm) error.allow = () => again({ ...command, ruling: true });
  return error;
}

/** With `seq`, it is refused if anything has happened since that entry. */
export function send(table, command, seq) {
  return whileBusy(table, async () => {
    try {
      return await post(table, command, seq);
    } catch (error) {
      throw withRuling(table, error, command, (ruled) => send(table, ruled));
    } finally {
      await table.sync();
    }
  });
}

/** A button that writes, or opens a form that does. */
export function actionButton(table, selector, props, action, ...children) {
  // The system's own double click may be slower than ours.
  const onclick = ({ detail: clicks }) => clicks < 2 && attempt(action);
  return h(selector, { ...props, "aria-disabled": Boolean(table.busy), onclick }, children);
}
