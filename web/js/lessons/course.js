// The way into the lessons and the drill. They are loaded when one is first opened.

import { isTableOpen } from "../practice/table.js";
import { DrillView } from "./drill.js";
import { LessonsView } from "./lessons.js";

/** @typedef {"lessons" | "drill"} Part */

/**
 * @param {Part} part
 * @param {(part: Part | undefined) => void} onShown hears which is open, so that a reload can return to it
 */
export function openCourse(part, onShown) {
  if (isTableOpen()) return;
  const { dialog } = part === "drill" ? new DrillView() : new LessonsView();
  onShown(part);
  // The last lesson leads on to the drill.
  dialog.addEventListener("close", () =>
    dialog.returnValue === "drill" ? openCourse("drill", onShown) : onShown(undefined),
  );
}
