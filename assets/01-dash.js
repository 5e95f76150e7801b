// All that the browser's scripts know of Dash beyond its documented names. Each item says why it
// is here, and has a test in tests/pages/test_dash_adapter.py.

(() => {
  const tell = (name, detail) => dispatchEvent(new CustomEvent(`vinoscope:${name}`, { detail }));

  // 1. The renderer's hooks are public (components/shell.py installs these), but what they are
  // handed is not documented, and `callback_resolved` is the only word of a failed request.
  vinoscope.hooks = {
    request_pre(payload) {
      const inputs = payload.inputs.flat();
      const name = ({ id, property }) => `${dash_component_api.stringifyId(id)}.${property}`;
      tell("asked", {
        callback: payload.output,
        request: payload,
        inputs,
        changed: inputs.filter((input) => payload.changedPropIds.includes(name(input))),
        // An output that several callbacks share has a suffix.
        outputs: [payload.outputs ?? []].flat(2).map(({ id, property }) => ({ id, property: property.split("@")[0] })),
      });
    },

    callback_resolved({ output: callback, clientside_function: inBrowser }, result) {
      const { error, payload } = result;
      if (inBrowser) return;
      if (error?.bodyUsed) delete result.error; // Dash would throw on reading a 400 or 401 a second time.
      if (error) tell("failed", { callback, response: error instanceof Response ? error : null });
      else tell("answered", { callback, request: payload });
    },
  };

  // 2. `getLayout` is public, but throws for a component that has left the page.
  vinoscope.propsOf = (id) => {
    try {
      return dash_component_api.getLayout(id)?.props;
    } catch {
      return undefined;
    }
  };

  // 3. Dash loads plotly.js from an address with no version, which a browser cannot keep, and has
  // no setting for it. It gets the copy that the page preloaded.
  const source = document.getElementById("plotly-source").href;
  Object.defineProperty(window, "_dashPlotlyJSURL", { get: () => source, set() {} });

  // 4. Dash draws as soon as plotly.js has loaded, and has no hook between a figure and its
  // drawing, where the theme belongs.
  let plotly;
  Object.defineProperty(window, "Plotly", {
    get: () => plotly,
    set(loaded) {
      if (loaded === plotly) return;
      plotly = loaded;
      tell("plotly", loaded);
    },
  });
})();
