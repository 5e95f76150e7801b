// Presets, and the form of the page that identifies a wine.

(() => {
  const assayFields = () => document.querySelectorAll("#identify-form input");

  vinoscope.actions.preset = (button) => {
    for (const [id, value] of Object.entries(JSON.parse(button.dataset.values))) {
      dash_clientside.set_props(id, { value });
    }
  };

  vinoscope.actions.enterAssay = (button) => assayFields()[button.dataset.column].focus();
  vinoscope.actions.clearAssays = () => {
    for (const field of assayFields()) vinoscope.setProps(field, { value: "" });
    dash_clientside.set_props("identify-example", { "data-example": "gone" });
  };

  dash_clientside.cultivar = {
    rememberAssays: (values, ids) => vinoscope.rememberUnlessBlank(ids.map(({ key }) => key), values),
  };
})();
