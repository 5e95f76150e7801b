// The one figure theme. Figures name their colours as `var(--name)` or `var(--name / opacity)`;
// each is resolved here, on its way into Plotly, so that it follows light and dark.

(() => {
  const root = document.documentElement;
  const sources = new WeakMap(); // Each graph's figure as it was before theming.
  const colours = new Map();
  let theme;

  function colour(text) {
    if (!colours.has(text)) {
      const [, name, opacity = 1] = text.match(/^var\((--[\w-]+)(?: \/ ([\d.]+))?\)$/) ?? [];
      const hex = name && getComputedStyle(root).getPropertyValue(name).match(/\w\w/g);
      colours.set(text, hex ? `rgba(${hex.map((pair) => parseInt(pair, 16))},${opacity})` : text);
    }
    return colours.get(text);
  }

  function resolve(value) {
    if (typeof value === "string") return value.startsWith("var(--") ? colour(value) : value;
    if (Array.isArray(value)) return typeof value.at(-1) === "number" ? value.slice() : value.map(resolve);
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolve(item)]));
  }

  function template() {
    const size = 0.78 * parseFloat(getComputedStyle(root).fontSize);
    const lines = { gridcolor: "var(--rule / 0.7)", linecolor: "var(--rule)" };
    const axis = { ...lines, zerolinecolor: "var(--edge / 0.6)", automargin: true, title: { standoff: 8, font: { size } } };
    const wall = { gridcolor: "var(--rule)", zerolinecolor: "var(--rule)", showbackground: false, title: { font: { size } } };
    return {
      layout: {
        font: { family: "Inter, system-ui, sans-serif", size, color: "var(--muted)" },
        paper_bgcolor: "var(--surface)",
        plot_bgcolor: "var(--surface)",
        colorway: [1, 2, 3, 4, 5, 6, 7, 8].map((index) => `var(--series-${index})`),
        margin: { l: 3.8 * size, r: size, t: 0.6 * size, b: 3.4 * size },
        xaxis: axis,
        yaxis: axis,
        scene: { xaxis: wall, yaxis: wall, zaxis: wall },
        polar: { bgcolor: "var(--surface)", angularaxis: lines, radialaxis: lines },
        legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", font: { color: "var(--ink)" } },
        hoverlabel: { bgcolor: "var(--surface)", bordercolor: "var(--edge)", font: { color: "var(--ink)" } },
        // On a touch screen, a finger on a graph scrolls the page.
        ...(matchMedia("(pointer: coarse)").matches && { dragmode: false }),
      },
    };
  }

  addEventListener("vinoscope:plotly", ({ detail: Plotly }) => {
    const react = Plotly.react;
    Plotly.react = (graph, figure) => {
      sources.set(graph, figure);
      const layout = { ...resolve(figure.layout), template: (theme ??= resolve(template())) };
      return react(graph, { ...figure, data: resolve(figure.data), layout });
    };
  });

  /** Draw every graph again, after the theme or the type size has changed. */
  vinoscope.redrawGraphs = () => {
    colours.clear();
    theme = undefined;
    for (const graph of document.querySelectorAll(".js-plotly-plot")) {
      if (sources.has(graph)) Plotly.react(graph, sources.get(graph));
    }
  };

  vinoscope.actions.image = (button) => {
    const panel = button.closest(".panel");
    const graph = panel.querySelector(".js-plotly-plot");
    const size = { width: graph.clientWidth, height: graph.clientHeight, scale: 3 };
    Plotly.downloadImage(graph, { filename: vinoscope.fileName(panel), ...size });
  };
})();
