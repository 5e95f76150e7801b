// The quality pages: clicks on their figures, the user's wine, and copying an equation.

(() => {
  const setValue = (id, value) => dash_clientside.set_props(id, { value });

  /** The first clicked point with the `meta` of its trace, which Dash leaves out. */
  function clicked(id, click) {
    const traces = document.querySelector(`#${id} .js-plotly-plot`)?.data;
    const point = click?.points[0];
    return point && { ...point, meta: traces[point.curveNumber].meta };
  }

  dash_clientside.quality = {
    tryValue(click) {
      const { x, meta } = clicked("score-profiler", click) ?? {};
      if (!meta) return;
      vinoscope.keepExample(document.getElementById(`score-${meta.key}`));
      setValue(`score-${meta.key}`, x.toFixed(meta.decimals));
    },

    /** A bare address gives way to one with the user's, as the same Back step. */
    reopenMyWine(storeId) {
      // When a page's first callbacks run, its store has not yet read what the tab holds.
      const mine = JSON.parse(sessionStorage.getItem(storeId))?.[location.pathname];
      if (!mine || location.search) return;
      history.replaceState(null, "", `?${new URLSearchParams(mine)}`);
      dispatchEvent(new PopStateEvent("popstate"));
    },

    openPair(click) {
      const { meta } = clicked("surfaces-graph", click) ?? {};
      if (!meta) return;
      for (const [name, value] of Object.entries({ ...meta, view: "contours" })) setValue(`surfaces-${name}`, value);
    },
  };

  // `navigator.clipboard` is absent on a plain-HTTP lab network, where this still works.
  vinoscope.actions.copy = (button) => {
    const write = (event) => {
      event.clipboardData.setData("text/plain", button.dataset.text);
      event.preventDefault();
      button.classList.add("copied");
      setTimeout(() => button.classList.remove("copied"), 1500);
    };
    document.addEventListener("copy", write, { once: true });
    document.execCommand("copy");
  };
})();
