// The dialog that hands a link over: to copy, to share, or to scan.

import { byId, find, makeSvg, onClick, setText } from "../dom.js";
import { t } from "../words.js";

/** @import { Send } from "../transport.js" */

/** @typedef {"invite" | "move" | "watch" | "seat"} Purpose */

/** The standard asks for this margin, in modules. */
const QUIET_ZONE = 4;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

const dialog = find("link-dialog", HTMLDialogElement);
const box = find("link-text", HTMLInputElement);
const picture = find("link-code", SVGSVGElement);

export function listenToLink() {
  // A classroom's page comes without HTTPS, so it has no sharing, and of the ways to copy only the old one.
  byId("link-share").hidden = !navigator.share;
  box.addEventListener("focus", () => box.select());
  onClick("link-share", () => navigator.share({ url: box.value }).catch(() => {}));
  onClick("link-copy", () => {
    box.select();
    setText("link-news", t(document.execCommand("copy") ? "notice.copied" : "link.selected"));
  });
  onClick("link-close", () => dialog.close());
}

/**
 * @param {Purpose} purpose
 * @param {string} query with any fragment
 * @param {Send} send
 */
export function showLink(purpose, query, send) {
  dialog.dataset.purpose = purpose;
  box.value = location.origin + location.pathname + query;
  setText("link-title", t(`link.${purpose}`));
  setText("link-note", t(`link.${purpose}.note`));
  setText("link-news", "");
  byId("link-local").hidden = !LOOPBACK.includes(location.hostname);
  picture.replaceChildren();
  send({ type: "qrCode", text: box.value });
  if (!dialog.open) dialog.showModal();
}

/** @param {Purpose} purpose which has been served */
export function closeLink(purpose) {
  if (dialog.open && dialog.dataset.purpose === purpose) dialog.close();
}

/** @param {{ text: string, rows: string[] }} code */
export function drawCode({ text, rows }) {
  if (text !== box.value) return;
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: { length }, index }) => `M${index} ${y}h${length}v1h-${length}z`),
  );
  picture.setAttribute("viewBox", `-${QUIET_ZONE} -${QUIET_ZONE} ${size} ${size}`);
  picture.replaceChildren(makeSvg("path", { d: runs.join("") }));
}
