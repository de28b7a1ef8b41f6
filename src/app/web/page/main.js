// Starts the two tabs, and keeps the theme.

import { byId, onClick, reporting } from "./dom.js";
import { startDialogs } from "./game/dialogs.js";
import { startGame } from "./game/game.js";
import { call } from "./server.js";
import { enterWorkbench, startWorkbench } from "./workbench/workbench.js";

const THEME_KEY = "ninefold-theme";

function showTab() {
  const shown = location.hash.startsWith("#workbench") ? "workbench" : "game";
  for (const tab of ["game", "workbench"]) {
    byId(tab).hidden = tab !== shown;
    byId(`${tab}-tab`).ariaCurrent = tab === shown ? "page" : null;
  }
  scrollTo(0, 0);
}

function startTheme() {
  const { style } = document.documentElement;
  style.colorScheme = localStorage.getItem(THEME_KEY) ?? "";
  onClick("theme", () => {
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    localStorage.setItem(THEME_KEY, style.colorScheme);
  });
}

await reporting(async () => {
  startTheme();
  showTab();
  for (const close of document.querySelectorAll("dialog .close")) close.addEventListener("click", () => close.closest("dialog")?.close());
  /** @type {import("./game/dialogs.js").Choices} */
  const choices = await call("game/choices");
  startDialogs(choices);
  startWorkbench(await call("workbench/choices"));
  addEventListener("hashchange", () => {
    showTab();
    void enterWorkbench();
  });
  void enterWorkbench();
  await startGame();
})();
