// Drop zones.

import { setProps } from "./dash.js";

function refuseLargeUpload(event) {
  const zone = event.target.closest?.(".upload");
  if (!zone) return;
  const files = [...(event.dataTransfer ?? event.target).files];
  const tooLarge = files.reduce((sum, file) => sum + file.size, 0) > zone.dataset.limit;
  zone.querySelector(".field-message").textContent = tooLarge ? zone.dataset.refusal : "";
  if (!tooLarge) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("change", refuseLargeUpload, true);
addEventListener("drop", refuseLargeUpload, true);

/** The callback runs again with no file, and Dash drops the answer to the earlier call. */
export const cancel = (button) => setProps(button.dataset.upload, { contents: null });
