// Setting up a position.

import { byId, choose, chosen, onClick, setEnabled } from "./dom.js";

/** @import { Edit, Request, View } from "./messages.js" */
/** @import { Send } from "./transport.js" */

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
export function listenToEditor(send) {
  /** @param {Edit} edit */
  const change = (edit) => send({ type: "edit", edit });
  onClick("edit", () => {
    choose("brush", "x");
    change({ type: "begin" });
  });
  for (const type of /** @type {const} */ (["undo", "clear", "cancel", "finish"])) {
    onClick(`edit-${type}`, () => change({ type }));
  }
  for (const id of ["edit-side", "edit-trinity"]) {
    byId(id).addEventListener("change", () => {
      const phase = Number(chosen("edit-phase"));
      const left = Number(chosen("edit-left"));
      change({ type: "turn", side: colourIn("edit-side") ?? "x", phase, left });
    });
  }
}

/**
 * @param {View} view
 * @param {() => void} onToggle the button that was pressed has just been hidden, so the keyboard needs somewhere to go
 */
export function drawEditor({ stage, side, trinity, canUndo }, onToggle) {
  const editor = byId("editor");
  const editing = stage === "editing";
  const changed = editor.hidden === editing;
  editor.hidden = !editing;
  if (changed) onToggle();
  if (!editing) return;
  byId("edit-trinity").hidden = !trinity;
  setEnabled("edit-undo", canUndo);
  choose("edit-side", side ?? "x");
  choose("edit-phase", String(trinity?.phase ?? 0));
  choose("edit-left", String(trinity?.left ?? 1));
}
