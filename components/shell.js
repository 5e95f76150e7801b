// The first script of every page: it starts Dash, and works the menu and the theme switch.

import "./language.js"; // First, since it changes the address.
import "./address.js";
import "./freshness.js";
import "./graph.js";
import "./projector.js";
import "./scripts.js";
import { hooks, setProps } from "./dash.js";
import { hear, tell } from "./events.js";

const root = document.documentElement;

export const start = () => new DashRenderer(hooks);

function showMenu(open) {
  root.classList.toggle("menu-open", open);
  document.querySelector(".menu-button")?.setAttribute("aria-expanded", open);
}

export const toggleMenu = () => showMenu(!root.classList.contains("menu-open"));
document.addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
hear("arrived", () => showMenu(false));

export function toggleTheme() {
  root.dataset.bsTheme = root.dataset.bsTheme === "dark" ? "light" : "dark";
  tell("theme");
  localStorage.theme = root.dataset.bsTheme; // Last, since a browser may refuse it.
}

export function markCurrentPage(path) {
  showMenu(false);
  for (const link of document.querySelectorAll(".navigation a")) {
    link.ariaCurrent = link.pathname === path ? "page" : null;
  }
}

// Dash does not tell callbacks when a folded section opens.
document.addEventListener("toggle", ({ target }) => target.id && setProps(target, { open: target.open }), true);
