// What the scripts in this folder share, until they are modules: see components/scripts.py.

window.dash_clientside ??= {};
window.vinoscope = { actions: {} };

document.addEventListener("click", (event) => {
  const source = event.target.closest("[data-action]");
  vinoscope.actions[source?.dataset.action]?.(source);
});

vinoscope.actions.csv = (button) => dash_clientside.scripts.call("save.js#saveCsv", button);
