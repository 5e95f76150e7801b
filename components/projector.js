// Projector mode. The stylesheet does the rest.

import { remember } from "./address.js";
import { setProps } from "./dash.js";

export function toggle(button) {
  const room = button.closest(".room");
  const projecting = room.classList.toggle("projecting");
  setProps(room, { className: room.className }); // So that the Back button undoes it.
  remember(["projector"], Number(projecting));
}
