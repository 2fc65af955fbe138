// Setting up, opening, saving and sharing a position.

import { focusBoard } from "./board.js";
import { byId, choose, chosen, find, make, onClick } from "./dom.js";
import { fault, notice } from "./headline.js";
import { t } from "./words.js";

/** @import { Edit, Request, View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

/** One more than the controller reads, so that it can refuse a larger file in its own words. */
const MOST_BYTES = 64 * 1024 + 1;

/** @param {string} group */
function colourIn(group) {
  const value = chosen(group);
  return value === "x" || value === "o" ? value : null;
}

/**
 * @param {number} cell
 * @returns {Request}
 */
export const paint = (cell) => ({ type: "edit", edit: { type: "put", cell, stone: colourIn("brush") } });

/** @param {Send} send */
function listenToEditor(send) {
  /** @param {Edit} edit */
  const change = (edit) => send({ type: "edit", edit });
  onClick("edit", () => {
    choose("brush", "x");
    change({ type: "begin" });
  });
  onClick("edit-clear", () => change({ type: "clear" }));
  onClick("edit-cancel", () => change({ type: "cancel" }));
  onClick("edit-finish", () => change({ type: "finish" }));
  for (const id of ["edit-side", "edit-trinity"]) {
    byId(id).addEventListener("change", () => {
      const [phase, left] = [Number(chosen("edit-phase")), Number(chosen("edit-left"))];
      change({ type: "turn", side: colourIn("edit-side") ?? "x", phase, left });
    });
  }
}

/** @param {Send} send */
function listenToOpening(send) {
  const dialog = find("open-dialog", HTMLDialogElement);
  const text = find("open-text", HTMLTextAreaElement);
  const picker = find("open-file", HTMLInputElement);
  /** @param {Blob} blob */
  const open = async (blob) => {
    try {
      send({ type: "openFile", bytes: [...new Uint8Array(await blob.slice(0, MOST_BYTES).arrayBuffer())] });
    } catch (error) {
      fault(t("fault.open", { reason: String(error) }));
    }
  };
  onClick("open", () => {
    dialog.showModal();
    text.select();
  });
  onClick("open-cancel", () => dialog.close());
  dialog.addEventListener("submit", () => open(new Blob([text.value])));
  picker.addEventListener("change", async () => {
    dialog.close();
    if (picker.files?.[0]) await open(picker.files[0]);
    picker.value = "";
  });
}

/**
 * @param {Send} send
 * @param {() => View} current
 */
export function listenToPosition(send, current) {
  listenToEditor(send);
  listenToOpening(send);
  onClick("copy", async () => {
    try {
      await navigator.clipboard.writeText(location.origin + location.pathname + current().texts.query);
      notice(t("notice.copied"));
    } catch {
      fault(t("fault.copy"));
    }
  });
  onClick("save", () => {
    const { board, texts } = current();
    const link = make("a");
    link.href = `data:text/plain;charset=utf-8,${encodeURIComponent(texts.file)}`;
    link.download = `${board.game.replaceAll(":", "-")}.txt`;
    link.click();
  });
}

/** @param {View} view */
export function drawEditor({ stage, side, trinity }) {
  const editor = byId("editor");
  const editing = stage === "editing";
  const changed = editor.hidden === editing;
  editor.hidden = !editing;
  // The button that was pressed has just been hidden, so the keyboard needs somewhere to go.
  if (changed) focusBoard();
  if (!editing) return;
  byId("edit-trinity").hidden = !trinity;
  choose("edit-side", side ?? "x");
  choose("edit-phase", String(trinity?.phase ?? 0));
  choose("edit-left", String(trinity?.left ?? 1));
}
