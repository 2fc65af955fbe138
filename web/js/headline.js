// What is said around the board: the status, a note under it, Trinity's turn, faults, and speech for screen readers.

import { byId, make, redraw, setText } from "./dom.js";
import { t } from "./words.js";

/** @import { Step, View } from "./messages.js" */

const NOTICE_MS = 4000;
const ANNOUNCEMENTS_KEPT = 6;

/** The note that stands while there is no notice. */
let standing = { text: "", fresh: false };
let noticeTimer = 0;

function showStanding() {
  noticeTimer = 0;
  setText("note", standing.text);
  byId("note").classList.toggle("fresh", standing.fresh);
}

/** @param {string} text */
export function notice(text) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(showStanding, NOTICE_MS);
  byId("note").textContent = text;
  byId("note").classList.add("fresh");
}

/**
 * Each move is a new node, so that a quick reply does not cut off the move before it.
 * @param {Step} step
 */
export function announce({ text, remark }) {
  const log = byId("announcer");
  log.append(make("span", "", `${text} `));
  if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
  if (remark) notice(remark);
}

/**
 * @param {string} text empty to take the message away
 * @param {boolean} lost whether the engine is out of reach
 */
export function fault(text, lost = false) {
  byId("fault").hidden = !text;
  byId("reconnect").hidden = !lost;
  byId("dismiss").hidden = lost;
  byId("fault-text").textContent = text;
  byId("board").inert = byId("side").inert = byId("game").inert = lost;
  if (!lost) return;
  setText("status", t("status.offline"));
  document.body.dataset.stage = "lost";
}

/** @param {View} view */
export function drawHeadline(view) {
  const { stage, side, trinity } = view;
  document.body.dataset.stage = stage;
  setText("status", view.status);
  byId("turn-disc").className = `disc ${side ?? ""}`;

  const advice = view.seeking ? t("notice.seeking") : view.advice;
  const isNews = advice !== null && advice !== standing.text;
  standing = { text: advice ?? (view.moves.length === 0 ? view.goal : ""), fresh: advice !== null };
  if (isNews) clearTimeout(noticeTimer);
  if (isNews || !noticeTimer) showStanding();

  const watching = !view.players.includes("human");
  byId("pause").hidden = !(stage === "paused" || (watching && stage === "thinking"));
  byId("step").hidden = !(watching && stage === "paused");
  setText("pause", t(stage === "paused" ? "action.resume" : "action.pause"));

  byId("turn-bar").hidden = !trinity;
  if (!trinity) return;
  setText("phase", String(trinity.phase));
  setText("next-phase", t("trinity.next", { phase: trinity.nextPhase }));
  setText("left", t("trinity.left", { n: trinity.left }));
  redraw(byId("left-discs"), [side, trinity.left], () =>
    Array.from({ length: trinity.left }, () => make("span", `disc ${side}`)),
  );
}
