// Plays a run that the server has sent whole: no frame costs a request.

(() => {
  const SECONDS = 9;
  const SLOWEST = 3; // Frames a second, for a run of few steps.
  const root = document.documentElement;
  const byId = (name) => document.getElementById(`convergence-${name}`);
  const canvases = () => document.querySelectorAll(".picture canvas");
  const inView = new Set(); // While a run plays, only these are drawn.
  let film, scrubber, request, lastTime;
  let place = 0; // Among the frames; between two of them while playing.
  let playing = false;
  const lastFrame = () => film.steps.length - 1;

  function paint(canvas) {
    if (!film) return void (canvas.width = 0);
    const rem = parseFloat(getComputedStyle(root).fontSize);
    const open = (across, up) => new vinoscope.Chart(canvas, across, up, rem);
    const { views, valueAt } = vinoscope.descent;
    views[canvas.dataset.view]({ film, step: valueAt(film.steps, place), open });
  }

  function showFigures() {
    const frame = Math.round(place);
    const { format } = vinoscope.Chart;
    byId("now-step").textContent = film ? format(film.steps[frame]) : "–";
    byId("now-loss").textContent = film ? format(film.meanLoss[frame]) : "–";
    byId("now-accuracy").textContent = film ? `${film.accuracy[1][frame].toFixed(1)}\u00a0%` : "–";
    Object.assign(scrubber, { value: frame, ariaValueText: `Step ${byId("now-step").textContent}` });
    const key = document.querySelector(".key-play");
    key.ariaLabel = key.title = playing ? "Pause" : "Play";
  }

  function tick(time) {
    request = null;
    if (!scrubber?.isConnected) return;
    if (playing) {
      const elapsed = Math.min(time - (lastTime ?? time), 250) / 1000;
      place = Math.min(place + elapsed * Math.max(lastFrame() / SECONDS, SLOWEST), lastFrame());
      playing = place < lastFrame();
    }
    (playing && lastTime ? inView : canvases()).forEach(paint);
    lastTime = playing ? time : null;
    showFigures();
    if (playing) redraw();
  }

  const redraw = () => (request ??= requestAnimationFrame(tick));

  function seek(frame, play = false) {
    if (!film) return;
    place = Math.min(Math.max(Math.round(frame), 0), lastFrame());
    playing = play;
    lastTime = null;
    redraw();
  }

  const resized = new ResizeObserver(redraw);
  const scrolled = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
    redraw();
  }, { rootMargin: "80px" });
  new MutationObserver(() => {
    vinoscope.Chart.colours.clear();
    redraw();
  }).observe(root, { attributeFilter: ["data-bs-theme"] });
  document.fonts.addEventListener("loadingdone", redraw);

  /** Take charge of a page that Dash has just drawn. */
  function mount() {
    scrubber = Object.assign(document.createElement("input"), { type: "range", className: "form-range", ariaLabel: "Step" });
    scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
    byId("scrubber").replaceChildren(scrubber);
    film = null;
    inView.clear();
    for (const observer of [resized, scrolled]) {
      observer.disconnect();
      canvases().forEach((canvas) => observer.observe(canvas));
    }
  }

  dash_clientside.convergence = {
    load(text) {
      if (!byId("scrubber")) return;
      if (!scrubber?.isConnected) mount();
      const before = film;
      film = text ? JSON.parse(text) : null;
      for (const lesson of document.querySelectorAll(".lessons button")) {
        lesson.ariaPressed = lesson.textContent === film?.lesson;
      }
      document.querySelector(".pictures").classList.toggle("weights-first", Boolean(film?.weightsFirst));
      const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (!film) playing = false;
      else if (film.key === before?.key) seek(place, playing);
      else seek(still ? Infinity : 0, !still);
      scrubber.max = film ? lastFrame() : 0;
      redraw();
    },
  };

  const transport = {
    restart: () => seek(0),
    back: () => seek(place - 1),
    on: () => seek(place + 1),
    play: () => seek(!playing && place === lastFrame() ? 0 : place, !playing),
  };
  vinoscope.actions.transport = (button) => film && transport[button.dataset.key]();

  // A presenter's keys, wherever they mean nothing else.
  document.addEventListener("keydown", (event) => {
    const key = { " ": "play", ArrowLeft: "back", ArrowRight: "on" }[event.key];
    const taken = event.target.closest(key === "play" ? "button, select, summary, a, dialog" : "input, select, .table-scroll");
    if (!key || taken || !film || !scrubber.isConnected || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    transport[key]();
  });

  vinoscope.actions.canvas = (button) => {
    const panel = button.closest(".panel");
    const canvas = panel.querySelector("canvas");
    paint(canvas);
    Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: "picture.png" }).click();
  };

  vinoscope.actions.projector = (button) => {
    const room = button.closest(".classroom");
    const projecting = room.classList.toggle("projecting");
    dash_clientside.set_props(room.id, { className: room.className }); // So that the Back button undoes it.
    dash_clientside.scripts.call("address.js#remember", ["projector"], Number(projecting));
  };

  vinoscope.actions.share = () => {
    const address = new URL(location.href);
    address.searchParams.delete("projector");
    dash_clientside.set_props("convergence-address", { data: address.href });
    document.querySelector("dialog.share").showModal();
  };
})();
