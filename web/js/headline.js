// What is said around the board: the status, a note under it, Trinity's turn, and speech for screen readers.

import { byId, make, redraw, setText } from "./dom.js";
import { HUMAN } from "./settings.js";
import { t } from "./words.js";

/** @import { View } from "./messages.js" */

const ANNOUNCEMENTS_KEPT = 6;

/**
 * Stands until the next view brings a note of its own.
 * @param {string} text
 */
export function showNote(text, isNews = true) {
  setText("note", text);
  byId("note").classList.toggle("fresh", isNews);
}

/**
 * Each announcement is a new node, so that a quick reply does not cut off the move before it.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcer");
  log.append(make("span", "", `${text} `));
  if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/** @param {View} view */
export function drawHeadline({ stage, status, note, reason, side, trinity, players, lookingBack, canStep }) {
  document.body.dataset.stage = stage;
  document.body.classList.toggle("looking-back", lookingBack);
  setText("status", status);
  byId("turn-disc").className = `disc ${side ?? ""}`;
  showNote(note?.text ?? "", note?.isNews ?? false);
  setText("reason", reason ?? "");

  const isHeld = stage === "paused" || canStep;
  const pause = byId("pause");
  pause.hidden = !(isHeld || (stage === "thinking" && !players.includes(HUMAN)));
  pause.dataset.action = isHeld ? "resume" : "pause";
  setText("pause", t(`action.${pause.dataset.action}`));
  byId("step").hidden = !canStep;

  byId("turn-bar").hidden = !trinity;
  if (!trinity) return;
  setText("phase", String(trinity.phase));
  setText("next-phase", t("trinity.next", { phase: trinity.nextPhase }));
  setText("left", t("trinity.left", { n: trinity.left }));
  redraw(byId("left-discs"), [side, trinity.left], () =>
    Array.from({ length: trinity.left }, () => make("span", `disc ${side}`)),
  );
}
