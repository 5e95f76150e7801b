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
  };

  dash_clientside.cultivar = {
    /** Blank fields stay out of the address, but for the first: with none, the example returns. */
    rememberAssays(values, ids) {
      const known = new URLSearchParams(location.search);
      const listed = (_, index) => values[index] || known.has(ids[index].key) || (!index && !values.some(Boolean));
      vinoscope.remember(ids.filter(listed).map(({ key }) => key), values.filter(listed));
    },
  };
})();
