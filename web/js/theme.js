// The light or dark theme, which follows the browser until someone chooses.

import { remember, settings } from "./settings.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (settings.theme ? settings.theme === "dark" : systemIsDark.matches);

/** @param {HTMLElement} toggle the button that switches it */
export function applyTheme(toggle) {
  const draw = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    toggle.setAttribute("aria-pressed", String(isDark()));
  };
  draw();
  systemIsDark.addEventListener("change", draw);
  toggle.addEventListener("click", () => {
    remember({ theme: isDark() ? "light" : "dark" });
    draw();
  });
}
