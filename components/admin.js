// Admin's forms and buttons, and the way back to sign-in when a session has ended.

import { setProps } from "./dash.js";
import { hear } from "./events.js";

document.addEventListener("submit", (event) => {
  if (event.target.matches(".admin-form")) event.preventDefault();
});

export function request({ dataset: { store, value, confirm: question } }) {
  if (question && !confirm(question)) return;
  setProps(store, { data: { value, at: Date.now() } });
}

hear("failed", ({ response }) => {
  if (response?.status === 401 && ["/admin", "/cellar"].includes(location.pathname)) location.reload();
});
