// Hands a file to the browser.

import { make } from "./dom.js";

/** Long enough for the person to answer the browser's question about where to put it. */
const DOWNLOAD_MS = 60_000;

/** @param {{ name: string, text: string }} file */
export const download = ({ name, text }) => downloadBlob(name, new Blob([text], { type: "application/octet-stream" }));

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function downloadBlob(name, contents) {
  const link = make("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}
