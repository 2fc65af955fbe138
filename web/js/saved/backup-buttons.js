// Backing up all saved games, and restoring them.

import { find, onClick, setText } from "../dom.js";
import { download } from "../download.js";
import { showFault } from "../faults.js";
import { t } from "../words.js";
import { MOST_BACKUP_MIB, readBackup, restoreBackup, writeBackup } from "./backup.js";
import { library } from "./shared.js";

const picker = find("backup-file", HTMLInputElement);

async function backUp() {
  await library.settled();
  // Swedes write their dates as ISO 8601 does, and unlike `toISOString` this gives the local day.
  const today = new Date().toLocaleDateString("sv");
  download({ name: `inarow-games-${today}.json`, text: writeBackup(library.entries()) });
}

/** @param {Blob} file */
export async function restoreFrom(file) {
  setText("backup-note", "");
  if (file.size > MOST_BACKUP_MIB * 2 ** 20) return showFault(t("fault.large", { mib: MOST_BACKUP_MIB }));
  const text = await file.text().catch(() => undefined);
  if (text === undefined) return showFault(t("fault.file"));
  const found = readBackup(text);
  if (!Array.isArray(found)) return showFault(t(found.phrase, found.values));
  showFault("");
  await restoreBackup(library, found);
  setText("backup-note", t("backup.restored", { n: found.length }));
}

export function listenToBackups() {
  onClick("back-up", backUp);
  onClick("restore", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await restoreFrom(file);
    picker.value = "";
  });
}
