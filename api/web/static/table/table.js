// What this seat knows of the session, and how it catches up. Everything on the page is drawn from it.

import { api, Refusal } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { same } from "../lib/patch.js";
import { browser } from "../lib/storage.js";
import { Log } from "./entries.js";

export class Table {
  offers = { offers: [], undo: null, redo: null };
  /** The character whose sheet is open. */
  selected = null;
  /** The round being replayed, if any: see replay.js. */
  replay = null;
  /** On a phone, which of the three panes is in sight. */
  pane = "play";
  online = true;
  /** The token was ended, or the session deleted. */
  unseated = false;
  busy = false;
  #listeners = new Set();
  #syncing = null;
  #queued = null;
  #followed;

  constructor({ path, token, me, state, ruleset, game }) {
    Object.assign(this, { path, token, me, state, ruleset, game });
    this.log = new Log(this);
    this.ownDice = browser.get(`own-dice.${me.seat}`) ?? false;
  }

  api(route, options) {
    return api(this.path + route, { token: this.token, ...options });
  }

  /** The state on the page: the present, or a moment of a replay. */
  get shown() {
    return this.replay?.states[this.replay.step] ?? this.state;
  }

  get isGm() {
    return this.me.role === "gm";
  }

  get canWrite() {
    return this.me.role !== "spectator" && !this.state.closed && !this.replay;
  }

  get canCorrect() {
    return this.isGm && this.canWrite;
  }

  /** Whether this seat may act for the character. */
  plays(id) {
    const character = this.state.characters[id];
    return Boolean(character) && (this.isGm || character.seat === this.me.seat);
  }

  /** The character whose actions are offered: a player keeps their own while reading another's sheet. */
  get actor() {
    return [this.selected, ...Object.keys(this.state.characters)].find((id) => this.plays(id)) ?? null;
  }

  nameOf(id) {
    return (this.shown.characters[id] ?? this.state.characters[id])?.name ?? id;
  }

  seatName(id) {
    return id === "gm" ? t("GM") : (this.state.seats[id]?.name ?? id);
  }

  /** A command by its name without the game's prefix. */
  typeOf(name) {
    return name in this.ruleset.commands ? name : `${this.ruleset.name}.${name}`;
  }

  /** Whether the entry can be undone and corrected. */
  isGameEntry({ command }) {
    return Boolean(this.ruleset.commands[command.type]?.["x-game"]);
  }

  /** Gives back a function that stops the listening. */
  onChange(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  set(changes = {}) {
    Object.assign(this, changes);
    for (const listener of this.#listeners) listener();
  }

  select(id) {
    this.set({ selected: id });
    return this.sync();
  }

  /** Catches up and redraws. Calls made meanwhile share one more pass, so none misses what it was told of. */
  sync() {
    if (!this.#syncing) return (this.#syncing = this.#syncOnce().finally(() => (this.#syncing = null)));
    return (this.#queued ??= this.#syncing.then(() => {
      this.#queued = null;
      return this.sync();
    }));
  }

  async #syncOnce() {
    try {
      await this.catchUp();
      this.set({ online: true });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "not_found") this.selected = null;
      else this.set({ online: false, unseated: error.code === "unauthorized" });
    }
  }

  async catchUp() {
    this.state = await this.api("");
    this.#followTurn();
    const { actor } = this;
    const [offers] = await Promise.all([
      this.api(`/offers${actor ? `?character=${actor}` : ""}`),
      this.log.catchUp(this.state),
    ]);
    this.offers = { ...offers, actor };
  }

  /** Opens the sheet of whoever now acts, if this seat plays them. */
  #followTurn() {
    const { combat, characters } = this.state;
    const mine = (combat?.active ?? []).filter((id) => this.plays(id));
    const turn = [combat?.round, combat?.phase, mine];
    if (!same(turn, this.#followed) && mine.length && !mine.includes(this.selected)) this.selected = mine[0];
    this.#followed = turn;
    if (!characters[this.selected]) this.selected = this.actor ?? Object.keys(characters)[0] ?? null;
  }
}
