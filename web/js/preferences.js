// The language and the theme, which follow the browser until someone chooses.

import { byId, find, onClick } from "./dom.js";
import { fault } from "./headline.js";
import { save, saved } from "./storage.js";
import { browserLanguage, language, languageOf, speak, t } from "./words.js";

/** @import { Send } from "./transport.js" */

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (saved.theme ? saved.theme === "dark" : systemIsDark.matches);

function drawTheme() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  byId("theme").ariaPressed = String(isDark());
}

/** @param {Send} send */
export async function applyPreferences(send) {
  drawTheme();
  systemIsDark.addEventListener("change", drawTheme);
  onClick("theme", () => {
    save({ theme: isDark() ? "light" : "dark" });
    drawTheme();
  });

  const menu = find("language", HTMLSelectElement);
  await speak(saved.language ?? browserLanguage()).catch(() => speak("en"));
  menu.value = language();
  menu.addEventListener("change", async () => {
    try {
      await speak(languageOf(menu.value) ?? "en");
      save({ language: language() });
      send({ type: "language", language: language() });
    } catch {
      menu.value = language();
      fault(t("fault.language"));
    }
  });
}
