// The menu and the theme switch.

(() => {
  const root = document.documentElement;

  function showMenu(open) {
    root.classList.toggle("menu-open", open);
    document.querySelector(".menu-button")?.setAttribute("aria-expanded", open);
  }

  vinoscope.actions.menu = () => showMenu(!root.classList.contains("menu-open"));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
  addEventListener("vinoscope:arrived", () => showMenu(false));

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
})();
