// All that the browser's scripts know of Dash beyond its documented names. Each item says why it
// is here, and has a test in tests/pages/test_dash_adapter.py. Python's side is dash_adapter.py.

import { tell } from "./events.js";

/** Sets properties of a Dash component, given its id or its element. */
export function setProps(target, props) {
  const id = target instanceof Element ? target.id : target;
  dash_clientside.set_props(id.startsWith?.("{") ? JSON.parse(id) : id, props);
}

/** The element of a Dash component, if it is on the page. */
export const elementOf = (id) => document.getElementById(dash_component_api.stringifyId(id));

// 1. The renderer's hooks are public, but what they are handed is not documented, and
// `callback_resolved` is the only word of a failed request.
export const hooks = {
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
export function propsOf(id) {
  try {
    return dash_component_api.getLayout(id)?.props;
  } catch {
    return undefined;
  }
}

// 3. dcc.Graph has no step between a figure and its drawing, where the theme belongs, and fetches
// plotly.js from an address that a browser cannot keep. So graphs are a component of our own, which
// Dash finds as it finds any library's: by namespace and name, on `window`.
export function defineGraph({ draw, watch }) {
  function Graph({ id, figure, className, style, setProps: report }) {
    const plot = React.useRef();
    const latestReport = React.useRef();
    latestReport.current = report;
    React.useLayoutEffect(() => watch(plot.current, (props) => latestReport.current(props)), []);
    React.useLayoutEffect(() => void draw(plot.current, figure), [figure]);
    const frame = { id: dash_component_api.stringifyId(id), className, style };
    return React.createElement("div", frame, React.createElement("div", { ref: plot }));
  }
  window.vinoscope_components = { Graph, Markup, TextTable };
}

// A table is one component too, since Dash takes most of a millisecond to draw each of its own.
function TextTable({ headings, numbers, rows }) {
  const make = React.createElement;
  const line = (tag) => (texts, key) =>
    make("tr", { key }, ...texts.map((text, at) => make(tag, { className: numbers[at] ? "number" : undefined }, text)));
  return make("table", null, make("thead", null, line("th")(headings)), make("tbody", null, rows.map(line("td"))));
}

// 4. A script may give a component children, but the form of one is documented only by example.
const HTML = "dash_html_components";
export const html = (type, props) => ({ namespace: HTML, type, props });

// An answer that follows each entry is one component as well. Its parts come in that same form.
function Markup({ content }) {
  if (typeof content !== "object" || content === null) return content ?? null;
  if (Array.isArray(content)) return React.createElement(React.Fragment, null, ...content.map((each) => Markup({ content: each })));
  const { namespace, type, props } = content;
  const drawn = namespace === HTML ? type.toLowerCase() : window[namespace][type];
  return React.createElement(drawn, props, Markup({ content: props.children }));
}
