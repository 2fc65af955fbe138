// What the static site's controller asks of the page: its phrases, and the file formats, which are loaded when wanted.

export { catalogue } from "./words.js";

/** @type {typeof import("../engine/extras.js") | undefined} */
let extras;

export async function loadExtras() {
  if (extras) return;
  const module = await import("../engine/extras.js");
  const bytes = await (await fetch(new URL("../engine/extras_bg.wasm", import.meta.url))).arrayBuffer();
  await module.default({ module_or_path: bytes });
  extras = module;
}

/**
 * @param {string} text
 * @param {string} details
 */
export const readGame = (text, details) => extras?.readGame(text, details);

/** @param {string} saved */
export const writeSgf = (saved) => extras?.writeSgf(saved);
