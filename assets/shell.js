// The menu, the theme switch, and the warning when the server does not answer.

(() => {
  const root = document.documentElement;

  function showMenu(open) {
    root.classList.toggle("menu-open", open);
    document.querySelector(".menu-button")?.setAttribute("aria-expanded", open);
  }

  vinoscope.actions.menu = () => showMenu(!root.classList.contains("menu-open"));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
  addEventListener("_dashprivate_pushstate", () => showMenu(false));

  vinoscope.actions.theme = () => {
    root.dataset.bsTheme = localStorage.theme = root.dataset.bsTheme === "dark" ? "light" : "dark";
    vinoscope.redrawGraphs();
  };

  dash_clientside.shell = {
    arrive(path) {
      showMenu(false);
      for (const link of document.querySelectorAll(".navigation a")) {
        link.ariaCurrent = link.pathname === path ? "page" : null;
      }
    },
  };

  // When a callback fails, Dash leaves the old answer beside the new inputs and says nothing.
  const send = window.fetch;
  window.fetch = async (address, options) => {
    if (!String(address).includes("_dash-update-component")) return send(address, options);
    let response;
    try {
      return (response = await send(address, options));
    } finally {
      root.classList.toggle("offline", !response || response.status >= 500);
    }
  };
})();
