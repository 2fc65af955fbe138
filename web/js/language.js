// The language menu. The page follows the browser until someone chooses.

import { find } from "./dom.js";
import { showFault } from "./faults.js";
import { remember, settings } from "./settings.js";
import { browserLanguage, language, languageOf, loadLanguage, speak, t } from "./words.js";

/**
 * Fails if no language at all can be loaded.
 * @param {() => void} onLanguage
 */
export async function applyLanguage(onLanguage) {
  const menu = find("language", HTMLSelectElement);
  await speak(settings.language ?? browserLanguage()).catch(async () => {
    await speak("en");
    showFault(t("fault.language"));
  });
  menu.value = language();
  // Fetched now, the others can still be chosen if the server goes away.
  for (const { value } of menu.options) loadLanguage(languageOf(value) ?? "en").catch(() => {});
  menu.addEventListener("change", async () => {
    try {
      await speak(languageOf(menu.value) ?? "en");
      remember({ language: language() });
      onLanguage();
    } catch {
      menu.value = language();
      showFault(t("fault.language"));
    }
  });
}
