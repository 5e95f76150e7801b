// Keeps a page's settings in its address, without Dash drawing the page anew at each change.

(() => {
  const PAUSE_MS = 1000; // Changes closer together than this are one step for the Back button.
  const WRITE_MS = 150; // Safari refuses a page that writes its address too often.
  const here = () => location.pathname + location.search;
  let drawn = here(); // The address that Dash last drew a page for.
  let shown = here();
  let pending = {};
  let lastWrite = 0;
  let timer;

  function change(names, texts) {
    names.forEach((name, index) => (pending[name] = texts[index]));
    clearTimeout(timer);
    timer = setTimeout(write, WRITE_MS);
  }

  vinoscope.remember = (names, values) => change(names, values.map((value) => String(value ?? "")));
  vinoscope.rememberUnlessBlank = (names, values) => change(names, values.map((value) => value || null));

  function write() {
    const settings = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(pending)) {
      if (value === null) settings.delete(name);
      else settings.set(name, value);
    }
    pending = {};
    const address = location.pathname + `?${settings}`.replace(/^\?$/, "").replaceAll("%2C", ",");
    if (address === here()) return;
    history[Date.now() - lastWrite > PAUSE_MS ? "pushState" : "replaceState"](null, "", address);
    lastWrite = Date.now();
    shown = here();
  }

  function arrive() {
    clearTimeout(timer);
    pending = {};
    lastWrite = 0;
    if (here() === shown) return;
    if (here() === drawn) dash_clientside.set_props("revisit", { data: Date.now() });
    drawn = shown = here();
  }

  addEventListener("popstate", arrive);
  addEventListener("_dashprivate_pushstate", arrive);
})();
