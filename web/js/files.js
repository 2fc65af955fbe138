// Games in and out: pasted, chosen or dropped; copied as a link or downloaded.

import { byId, find, isTyping, onClick } from "./dom.js";
import { showFault } from "./faults.js";
import { showNote } from "./headline.js";
import { isBackup } from "./saved/backup.js";
import { restoreFrom } from "./saved/backup-buttons.js";
import { MOST_SOURCE_MIB } from "./study/desk.js";
import { hasDesk } from "./transport.js";
import { t } from "./words.js";

/** @import { View } from "./messages.js" */
/** @import { Explorer } from "./study/explorer.js" */
/** @import { Send } from "./transport.js" */

/** Of a text that goes straight to the controller. */
const MOST_MIB = 2;
/** Enough of a file to tell its form and its encoding. */
const HEAD_BYTES = 1024;

const dialog = find("open-dialog", HTMLDialogElement);
const textBox = find("open-text", HTMLTextAreaElement);
const numberBox = find("open-number", HTMLInputElement);
const picker = find("open-file", HTMLInputElement);

const pageAddress = () => location.origin + location.pathname;

/**
 * The browser decodes it: by its byte-order mark, or else by the encoding that an SGF or XML file names.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
async function textOf(file) {
  const encoding = /(?:CA\[|encoding=["'])([\w-]+)/.exec(await file.slice(0, HEAD_BYTES).text())?.[1];
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsText(file, encoding);
  });
}

/**
 * Only the page knows that its bare address means an empty board.
 * @param {string} text
 */
function isLinkToEmptyBoard(text) {
  if (!text.trim().startsWith(pageAddress())) return false;
  const rest = text.trim().slice(pageAddress().length);
  return /^([?#]\S*|[.,;!)]*)$/.test(rest) && !/[?&](pos|game)=/.test(rest);
}

/**
 * Has the desk read a file, and says whether that was the end of it. Without the desk, small texts still open.
 * @param {File} file
 * @param {number | null} number
 * @param {Explorer} explorer
 */
async function openAtDesk(file, number, explorer) {
  if (file.size > MOST_SOURCE_MIB * 2 ** 20) {
    showFault(t("fault.large", { mib: MOST_SOURCE_MIB }));
    return true;
  }
  const before = byId("note").textContent ?? "";
  const isThere = await hasDesk();
  try {
    showNote(t("explorer.reading"));
    if (isThere) return await explorer.openFile(file, number).then(() => true);
  } catch {
    // The static site's engine may not have come.
  } finally {
    if (byId("note").textContent === t("explorer.reading")) showNote(before, false);
  }
  const needsDesk = file.size > MOST_MIB * 2 ** 20 || /\.lib$/i.test(file.name);
  if (needsDesk) showFault(isThere ? t("explorer.failed") : t("explorer.notOnHost", { mib: MOST_MIB }));
  return needsDesk;
}

/**
 * @param {Send} send
 * @param {Explorer} explorer
 * @param {() => void} onOpen
 */
function listenToOpening(send, explorer, onOpen) {
  /** @param {File | string | undefined} source */
  const open = async (source) => {
    if (!source) return;
    const number = dialog.open && numberBox.valueAsNumber >= 1 ? Math.floor(numberBox.valueAsNumber) : null;
    dialog.close();
    const file = new Blob([source]);
    try {
      if (isBackup(await file.slice(0, HEAD_BYTES).text())) return await restoreFrom(file);
      if (source instanceof File && (await openAtDesk(source, number, explorer))) return;
      if (file.size > MOST_MIB * 2 ** 20) return showFault(t("fault.large", { mib: MOST_MIB }));
      const text = typeof source === "string" ? source.toWellFormed() : await textOf(source);
      send({ type: "open", text: isLinkToEmptyBoard(text) ? "?pos=" : text, number });
      onOpen();
    } catch {
      showFault(t("fault.file"));
    }
  };
  /** @param {DataTransfer | null} data */
  const contents = (data) => data?.files[0] ?? data?.getData("text/plain");

  onClick("open", () => {
    numberBox.value = "";
    dialog.showModal();
    textBox.select();
  });
  onClick("open-cancel", () => dialog.close());
  dialog.addEventListener("submit", () => open(textBox.value));
  picker.addEventListener("change", async () => {
    await open(picker.files?.[0]);
    picker.value = "";
  });
  addEventListener("paste", (event) => {
    if (!isTyping(event) && !document.querySelector("dialog[open]")) open(contents(event.clipboardData));
  });
  /** @param {DragEvent} event */
  const takes = (event) => !isTyping(event) || !!event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (takes(event)) event.preventDefault();
    document.body.classList.toggle("dropping", takes(event));
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!takes(event)) return;
    event.preventDefault();
    open(contents(event.dataTransfer));
  });
}

/**
 * @param {Send} send
 * @param {() => View} current
 * @param {Explorer} explorer
 * @param {() => void} onOpen
 */
export function listenToFiles(send, current, explorer, onOpen) {
  listenToOpening(send, explorer, onOpen);
  onClick("save", () => send({ type: "saveGame" }));
  onClick("save-position", () => send({ type: "savePosition" }));
  onClick("copy", async () => {
    try {
      await navigator.clipboard.writeText(pageAddress() + current().query);
      showNote(t("notice.copied"));
      onOpen();
    } catch {
      showFault(t("fault.copy"));
    }
  });
}
