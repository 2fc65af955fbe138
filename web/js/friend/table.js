// The card under the board in a game with a friend. It asks one thing at a time, and otherwise holds the game's tools.

import { clockName } from "../clocks.js";
import { button, byId, find, onClick, redraw, setEnabled, setText } from "../dom.js";
import { gameName } from "../names.js";
import { remember, settings } from "../settings.js";
import { t } from "../words.js";
import { closeLink, showLink } from "./link.js";
import { tokenOf } from "./tokens.js";

/** @import { TableView, View } from "../messages.js" */
/** @import { Send } from "../transport.js" */
/** @import { Friends } from "./friends.js" */
/** @import { Offer, State } from "./host.js" */

/** @typedef {{ text: string, isPrimary?: boolean, action(): void }} Answer */
/** @typedef {{ text: string, answers?: Answer[], asksName?: boolean }} Prompt */

const nameBox = find("table-name", HTMLInputElement);

export class TableCard {
  /** The ply at which Resign was pressed, while it waits to be confirmed. @type {number | undefined} */
  #resigningAt;
  /** The game as it stood with this player's last offer, and with the last that they withdrew. @type {State | undefined} */
  #asked;
  /** @type {State | undefined} */
  #withdrawn;
  /** Whether the link of the next game to come is to be shown at once. */
  isInviting = false;
  /** @type {Answer[]} */
  #answers = [];
  #friends;
  #page;

  /**
   * @param {Friends} friends
   * @param {object} page
   * @param {Send} page.send
   * @param {() => View} page.current
   * @param {() => void} page.redraw
   */
  constructor(friends, page) {
    this.#friends = friends;
    this.#page = page;
    nameBox.value = settings.name ?? "";
    nameBox.addEventListener("keydown", ({ key }) => key === "Enter" && this.#answers[0]?.action());
    onClick("resign", () => {
      this.#resigningAt = page.current().table?.ply;
      page.redraw();
      byId("table-answers").querySelector("button")?.focus();
    });
    onClick("offer-draw", () => this.#offer("draw"));
    onClick("take-back", () => this.#offer("takeback"));
    onClick("watch-link", () => showLink("watch", page.current().query, page.send));
    onClick("seat-link", () => {
      const { query, table } = page.current();
      showLink("seat", `${query}#seat=${tokenOf(table?.id ?? "")}`, page.send);
    });
    onClick("leave", () => byId("new").click());
  }

  /** @param {View} view */
  draw({ table, query }) {
    const { state, host } = this.#friends;
    document.body.classList.toggle("at-table", !!table?.isLive);
    // Whoever left a game on the clock would lose it unawares.
    const isBound = state?.status === "playing" && !!state.clock && host?.seat !== null && !host?.isLost;
    byId("leave").hidden = find("game", HTMLSelectElement).disabled = isBound;
    byId("table").hidden = !table;
    byId("actions").hidden = !!table?.isLive;
    if (!table) return;
    if (state && state.status !== "open") closeLink("invite");
    if (this.isInviting && (state?.status === "open" || (table.way === "message" && table.ply === 0))) {
      this.isInviting = false;
      if (!table.isOwnTurn) showLink("invite", query, this.#page.send);
    }

    const { text, answers = [], asksName = false } = this.#prompt(table);
    this.#answers = answers;
    setText("table-text", text);
    byId("table").hidden = !table.isLive && !text && answers.length === 0;
    nameBox.hidden = !asksName;
    nameBox.placeholder = t("invite.name");
    byId("table-answers").hidden = answers.length === 0;
    redraw(byId("table-buttons"), answers, () =>
      answers.map(({ text, isPrimary }, index) => {
        const element = button(text, () => this.#answers[index]?.action());
        element.classList.toggle("primary", !!isPrimary);
        return element;
      }),
    );

    const isHosted = table.way === "host";
    const isPlaying = table.side !== null && (!isHosted || state?.status === "playing");
    byId("table-tools").hidden = !table.isLive;
    byId("resign").hidden = table.side === null;
    byId("offer-draw").hidden = byId("take-back").hidden = byId("seat-link").hidden = !isHosted || table.side === null;
    byId("watch-link").hidden = !isHosted;
    const canAsk = isPlaying && !host?.isLost;
    setEnabled("resign", canAsk);
    setEnabled("offer-draw", canAsk && !state?.offer);
    setEnabled("take-back", canAsk && !state?.offer && table.ply > (table.isOwnTurn ? 1 : 0));
  }

  /** @param {Offer} what */
  #offer(what) {
    const { host, state } = this.#friends;
    host?.send({ type: "offer", what, ply: state?.ply });
  }

  /**
   * @param {TableView} table
   * @returns {Prompt}
   */
  #prompt(table) {
    const { send, current } = this.#page;
    const { state, host } = this.#friends;
    if (this.#resigningAt !== table.ply || !table.isLive) this.#resigningAt = undefined;
    if (this.#resigningAt !== undefined) return this.#resignation(table);
    const choices = table.choices.map(({ action, text }) => ({
      text,
      isPrimary: table.choices.length <= 3,
      action: () => send({ type: "act", action, ply: table.ply }),
    }));
    if (table.way === "message") {
      if (table.isOwnTurn) return { text: t("table.byMessage"), answers: choices };
      const purpose = table.ply === 0 && table.isLive ? "invite" : "move";
      const share = {
        text: t(`link.${purpose}`),
        isPrimary: true,
        action: () => showLink(purpose, current().query, send),
      };
      return { text: t(table.isLive ? "table.send" : "table.sendEnd"), answers: [share] };
    }
    if (!state || host?.isLost) return { text: table.isLive ? t("table.connecting") : "" };
    if (state.status === "open") return this.#invitation(state);
    const offered = this.#offered(state);
    if (state.offer) this.#asked = state.offer.seat === host?.seat ? state : undefined;
    if (offered) return offered;
    const prompt = table.isLive ? { text: this.#company(state), answers: choices } : this.#end(state);
    return { ...prompt, text: `${this.#refusal(state)} ${prompt.text}`.trim() };
  }

  /**
   * @param {TableView} table
   * @returns {Prompt}
   */
  #resignation({ ply }) {
    const keepPlaying = () => {
      this.#resigningAt = undefined;
      this.#page.redraw();
    };
    const answers = [
      { text: t("table.playOn"), action: keepPlaying },
      {
        text: t("table.resignNow"),
        isPrimary: true,
        action: () => this.#page.send({ type: "act", action: "resign", ply }),
      },
    ];
    return { text: t("table.confirm"), answers };
  }

  /**
   * @param {State} state
   * @returns {Prompt}
   */
  #invitation({ game, clock, rule, names }) {
    const { send, current } = this.#page;
    const { host } = this.#friends;
    const freeSeat = names.indexOf(null);
    const terms = [
      gameName(game),
      rule && t(`opening.${rule}`),
      clockName(clock && { initialMs: clock.initial_ms, incrementMs: clock.increment_ms }),
    ];
    // A line breaks between the terms, and never within one.
    const text = terms.flatMap((term) => (term ? [term.replaceAll(" ", "\u00a0")] : [])).join(" · ");
    if (host?.seat !== null) {
      return {
        text,
        answers: [{ text: t("link.invite"), isPrimary: true, action: () => showLink("invite", current().query, send) }],
      };
    }
    const accept = () => {
      remember({ name: nameBox.value.trim() });
      host.send({ type: "accept", name: nameBox.value });
    };
    const side = freeSeat === 0 ? "x" : "o";
    const name = names[1 - freeSeat] || t("table.friend");
    const role = rule ? t(`table.invites.${side}`, { name }) : t("table.invites", { name, side: t(`side.${side}`) });
    return {
      text: `${role} ${text}`,
      asksName: true,
      answers: [{ text: t("table.accept"), isPrimary: true, action: accept }],
    };
  }

  /**
   * @param {State} state
   * @returns {Prompt | undefined}
   */
  #offered({ offer, names, present }) {
    const { host } = this.#friends;
    if (!offer || !host) return undefined;
    const decline = () => host.send({ type: "decline" });
    if (offer.seat === host.seat) {
      const withdraw = () => {
        this.#withdrawn = this.#asked;
        decline();
      };
      const name = names[1 - offer.seat] || t("table.friend");
      const absence = present[1 - offer.seat] ? "" : ` ${t("table.away", { name })}`;
      return {
        text: t(`offer.${offer.what}.own`) + absence,
        answers: [{ text: t("offer.withdraw"), action: withdraw }],
      };
    }
    const text = t(`offer.${offer.what}`, { name: names[offer.seat] || t("table.friend") });
    const answers = [
      { text: t("offer.decline"), action: decline },
      { text: t("table.accept"), isPrimary: true, action: () => this.#offer(offer.what) },
    ];
    return { text, answers: host.seat === null ? [] : answers };
  }

  /**
   * An offer that has gone, and changed nothing, was declined.
   * @param {State} state
   */
  #refusal({ id, ply, status, next, names }) {
    const asked = this.#asked;
    if (!asked?.offer || asked === this.#withdrawn) return "";
    const isUnchanged = asked.id === id && asked.ply === ply && asked.status === status && !next;
    if (!isUnchanged) this.#asked = undefined;
    return isUnchanged ? t("offer.declined", { name: names[1 - asked.offer.seat] || t("table.friend") }) : "";
  }

  /**
   * Who is there.
   * @param {State} state
   */
  #company({ names, present, watchers }) {
    const seat = this.#friends.host?.seat ?? null;
    if (seat === null) return t("table.watching");
    const name = names[1 - seat] || t("table.friend");
    const presence = t(present[1 - seat] ? "table.here" : "table.away", { name });
    return watchers > 0 ? `${presence} ${t("table.watchers", { n: watchers })}` : presence;
  }

  /**
   * @param {State} state
   * @returns {Prompt}
   */
  #end({ next }) {
    if (next) return { text: "", answers: [{ text: t("table.next"), action: () => this.#friends.goToRematch() }] };
    if (this.#friends.host?.seat === null) return { text: "" };
    return { text: "", answers: [{ text: t("table.rematch"), isPrimary: true, action: () => this.#offer("rematch") }] };
  }
}
