// What the other scripts share. Dash loads the scripts in this folder in order of name.

window.dash_clientside ??= {};
window.vinoscope = {
  /** What a click on an element with `data-action="name"` does, by name. */
  actions: {},

  /** Set properties of the Dash component behind an element. */
  setProps(element, props) {
    const id = element.id.startsWith("{") ? JSON.parse(element.id) : element.id;
    dash_clientside.set_props(id, props);
  },

  /** A file name for a panel's content, from its heading. */
  fileName(panel) {
    const words = panel.querySelector("h2").textContent.toLowerCase().match(/[\p{L}\d]+/gu);
    return words?.join("-") ?? "vinoscope";
  },
};

document.addEventListener("click", (event) => {
  const source = event.target.closest("[data-action]");
  if (source) vinoscope.actions[source.dataset.action](source);
});

vinoscope.actions.csv = (button) => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([button.dataset.csv], { type: "text/csv" }));
  link.download = `${vinoscope.fileName(button.closest(".panel"))}.csv`;
  link.click();
  URL.revokeObjectURL(link.href);
};

// Dash does not tell callbacks when a folded section opens.
document.addEventListener(
  "toggle",
  ({ target }) => target.id && vinoscope.setProps(target, { open: target.open }),
  true,
);
