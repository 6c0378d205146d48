// Letting people in, and who sits at the table.

import { oneOf, textInput } from "../forms/inputs.js";
import { api } from "../lib/api.js";
import { roleName } from "../lib/chrome.js";
import { confirmThen, openDialog } from "../lib/dialog.js";
import { fill, h, render } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";
import { playLink, rememberSeat, seatOf } from "../lib/seats.js";
import { send } from "./send.js";

const QUIET_ZONE = 4;

async function qrCode(link) {
  const { rows } = await api("/web/qr", { json: { link } });
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  return h(
    "svg.qr",
    { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`, role: "img", "aria-label": t("QR code") },
    h("path", { d: runs.join("") }),
  );
}

/** A link as a QR code and as text, at an address that phones can reach. */
async function shareable(path) {
  const local = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  const { addresses } = local ? await api("/v1/server") : { addresses: [location.origin] };
  const holder = h("div.share");
  async function show(address) {
    const link = new URL(path, address).href;
    const input = h("input", {
      type: "text",
      readonly: true,
      value: link,
      "aria-label": t("Link"),
      onfocus: () => input.select(),
    });
    function copy({ currentTarget }) {
      input.select();
      // The clipboard API is missing on plain HTTP.
      if (document.execCommand("copy")) currentTarget.textContent = t("Copied");
    }
    fill(
      holder,
      addresses.length > 0 && (await qrCode(link)),
      h("div.copy", input, h("button", { onclick: copy }, t("Copy"))),
    );
  }
  await show(addresses[0] ?? location.origin);
  return [
    !addresses.length &&
      h(
        "div.notice",
        h(
          "p",
          t(
            "Phones cannot reach this server yet: it only listens on this computer. Stop it, start it again as below, and this table will be waiting.",
          ),
        ),
        h("code", "intrigue serve --host 0.0.0.0"),
        h("code", "make run HOST=0.0.0.0"),
      ),
    holder,
    addresses.length > 1 &&
      oneOf(
        addresses.map((address) => [address, new URL(address).host]),
        addresses[0],
        { label: t("Address"), required: true, onchange: show },
      ).node,
  ];
}

/** Redraws a part of a dialog for as long as it is open. */
function live(table, draw) {
  const node = h("div", draw());
  const stop = table.onChange(() => (node.isConnected ? render(node, draw()) : stop()));
  return node;
}

export function openInvite(table) {
  const { id } = table.state;
  const holder = h("div.stack");
  const roles = ["player", "spectator"].map((role) => [role, roleName(role)]);
  const role = oneOf(roles, "player", { label: t("Role"), required: true, onchange: () => inPlace(show) });
  async function renew() {
    rememberSeat(table.token, id, await table.api("/invites", { method: "POST" }));
    await show();
  }
  async function show() {
    const invite = seatOf(table.token)?.invites?.[role.read()];
    fill(
      holder,
      invite
        ? await shareable(`/join/${id}#${invite}`)
        : h("p", t("This browser does not hold the invites. Make new ones: those already seated keep their seats.")),
    );
  }
  const seated = () =>
    Object.values(table.state.seats).flatMap((seat) => (seat.role === "gm" || seat.left ? [] : seat.name));
  const dialog = openDialog({
    title: t("Invite the players"),
    body: [
      role.node,
      holder,
      live(table, () =>
        h(
          "p.muted",
          { role: "status" },
          seated().length
            ? t("At the table: {names}.", { names: listed(seated()) })
            : t("Each player scans the code and types a name."),
        ),
      ),
    ],
    extra: [
      h("button.quiet", { onclick: () => inPlace(renew) }, t("New invites")),
      h("button.quiet", { onclick: () => addSeat(table) }, t("Someone with no phone")),
    ],
  });
  const inPlace = (action) => dialog.run(action, { stay: true });
  inPlace(show);
}

function addSeat(table) {
  const name = textInput({ maxLength: 200 }, "", { label: t("Name"), required: true, autofocus: true, compact: true });
  openDialog({
    title: t("Someone with no phone"),
    body: [h("p", t("They get a seat and its points, and you play for them.")), name.node],
    submit: {
      label: t("Add"),
      run: () => table.api("/seats", { json: { name: name.read() } }).then(() => table.sync()),
    },
  });
}

async function showLink(table, name, token) {
  const warning = h("p.hint", t("Whoever has this link sits in this seat."));
  openDialog({
    title: t("The link of {name}", { name }),
    body: [await shareable(playLink(table.state.id, token)), warning],
  });
}

export function openSeats(table) {
  const button = (label, action) => h("button.small", { onclick: () => dialog.run(action, { stay: true }) }, label);
  function row([id, { name, role, left, away }]) {
    const mine = id === table.me.seat;
    const newLink = () =>
      confirmThen(t("New link"), t("The old link of {name} stops working.", { name }), async () =>
        showLink(table, name, (await table.api(`/seats/${id}/token`, { method: "POST" })).token),
      );
    const remove = () =>
      confirmThen(t("Remove"), t("The old link of {name} stops working.", { name }), () =>
        table.api(`/seats/${id}`, { method: "DELETE" }).then(() => table.sync()),
      );
    return h(
      "li",
      { key: id },
      h(
        "div.title",
        h("strong", table.seatName(id)),
        role !== "gm" && h("span.muted", roleName(role)),
        left ? h("span.tag", t("left")) : away && h("span.tag", t("away")),
      ),
      h(
        "div.buttons",
        mine && button(t("My link"), () => showLink(table, table.seatName(id), table.token)),
        table.canWrite &&
          role === "player" &&
          !left &&
          (mine || table.isGm) &&
          button(away ? t("Is back") : t("Is away"), () => send(table, { type: "set_away", seat: id, away: !away })),
        table.isGm && !mine && [button(t("New link"), newLink), !left && button(t("Remove"), remove)],
      ),
    );
  }
  const dialog = openDialog({
    title: t("Seats"),
    body: live(table, () => h("ul.seats", Object.entries(table.state.seats).map(row))),
    extra: table.canCorrect && h("button", { onclick: () => addSeat(table) }, t("Someone with no phone")),
  });
}
