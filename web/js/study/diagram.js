// The position shown as a picture or as emoji, to copy or to save.

import { byId, find, onClick, setText } from "../dom.js";
import { download, downloadBlob } from "../download.js";
import { settings } from "../settings.js";
import { t } from "../words.js";

/** @import { Event } from "../messages.js" */
/** @import { Send } from "../transport.js" */

/** As `inarow export` draws it. */
const PIXELS_PER_UNIT = 2;

const dialog = find("diagram-dialog", HTMLDialogElement);
const picture = find("diagram-picture", HTMLImageElement);

let diagram = { name: "", svg: "", emoji: "" };

/** @param {Extract<Event, { type: "diagram" }>} drawn */
export function showDiagram(drawn) {
  diagram = drawn;
  URL.revokeObjectURL(picture.src);
  picture.src = URL.createObjectURL(new Blob([drawn.svg], { type: "image/svg+xml" }));
  picture.alt = t("diagram.picture");
  setText("diagram-news", "");
  if (!dialog.open) dialog.showModal();
}

/** @returns {Promise<Blob>} */
async function asPng() {
  await picture.decode();
  const canvas = document.createElement("canvas");
  canvas.width = picture.naturalWidth * PIXELS_PER_UNIT;
  canvas.height = picture.naturalHeight * PIXELS_PER_UNIT;
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject())));
}

/** @param {() => Promise<void>} write */
async function copy(write) {
  setText("diagram-news", "");
  try {
    await write();
    setText("diagram-news", t("diagram.copied"));
  } catch {
    setText("diagram-news", t("diagram.notCopied"));
  }
}

/** @param {Send} send */
export function listenToDiagram(send) {
  onClick("diagram", () => send({ type: "diagram", numbered: settings.moveNumbers }));
  // Safari takes a picture only if it is promised within the click.
  onClick("copy-picture", () => copy(() => navigator.clipboard.write([new ClipboardItem({ "image/png": asPng() })])));
  onClick("copy-emoji", () => copy(() => navigator.clipboard.writeText(diagram.emoji)));
  onClick("save-png", async () => downloadBlob(`${diagram.name}.png`, await asPng()));
  onClick("save-svg", () => download({ name: `${diagram.name}.svg`, text: diagram.svg }));
  onClick("save-emoji", () => download({ name: `${diagram.name}.txt`, text: diagram.emoji }));
  byId("diagram-close").addEventListener("click", () => dialog.close());
}
