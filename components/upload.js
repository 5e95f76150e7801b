// Drop zones.

import { setProps } from "./dash.js";
import { hear } from "./events.js";

const zones = new Map(); // The id of the drop zone that each callback reads.

const showMessage = (zone, text) => {
  zone.querySelector(".field-message").textContent = text;
};

function refuseLargeUpload(event) {
  const zone = event.target.closest?.(".upload");
  if (!zone) return;
  const files = [...(event.dataTransfer ?? event.target).files];
  const tooLarge = files.reduce((sum, file) => sum + file.size, 0) > zone.dataset.limit;
  showMessage(zone, tooLarge ? zone.dataset.refusal : "");
  if (!tooLarge) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("change", refuseLargeUpload, true);
addEventListener("drop", refuseLargeUpload, true);

hear("asked", ({ callback, inputs }) => {
  const files = inputs.find(({ property }) => property === "contents");
  if (files) zones.set(callback, files.id);
});

// Dash ends a callback's `running` only when the server replies.
hear("failed", ({ callback }) => {
  if (zones.has(callback)) setProps(`${zones.get(callback)}-reading`, { hidden: true });
});

/** The callback runs again with no file, and Dash drops the answer to the earlier call. */
export function cancel(button) {
  const zone = button.closest(".upload");
  showMessage(zone, zone.dataset.cancelled);
  setProps(button.dataset.upload, { contents: null });
}
