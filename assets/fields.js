// Number fields (live updates, the sign key, examples) and drop zones.

(() => {
  const PAUSE_MS = 450;
  const root = document.documentElement;
  const isField = (element) => element.matches?.(".number-field input");
  let timer;

  function stopWaiting() {
    clearTimeout(timer);
    root.classList.remove("typing");
  }

  function enter(field, value) {
    stopWaiting();
    vinoscope.setProps(field, { value });
  }

  vinoscope.enter = enter;

  document.addEventListener("input", ({ target }) => {
    if (!isField(target)) return;
    clearTimeout(timer);
    root.classList.add("typing");
    timer = setTimeout(() => enter(target, target.value), PAUSE_MS);
  });

  // The field itself reports its value on losing the focus, but on Enter only when the key rises.
  document.addEventListener("keydown", ({ key, target }) => key === "Enter" && isField(target) && enter(target, target.value));
  document.addEventListener("focusout", stopWaiting);

  vinoscope.actions.sign = (button) => {
    const field = button.parentElement.querySelector("input");
    const [, minus, digits] = field.value.match(/^\s*(?:([-−–])|\+)?(.*)/);
    enter(field, minus ? digits : `−${digits}`);
    field.focus();
  };

  // An example is the placeholders of a form: see components/number_field.py.
  const setExample = (form, state) => vinoscope.setProps(form, { "data-example": state });
  vinoscope.actions.example = (button) => setExample(button.closest("[data-example]"), button.dataset.state);
  vinoscope.keepExample = (field) => {
    const form = field.closest("[data-example=shown]");
    if (form) setExample(form, "kept");
  };

  dash_clientside.fields = {
    followExample(state, ...values) {
      vinoscope.rememberUnlessBlank(["example"], [state === "kept" ? state : ""]);
      return state === "shown" && values.flat().some(Boolean) ? "gone" : dash_clientside.no_update;
    },
  };

  function refuseLargeUpload(event) {
    const zone = event.target.closest?.(".upload");
    if (!zone) return;
    const files = [...(event.dataTransfer ?? event.target).files];
    const tooLarge = files.reduce((sum, file) => sum + file.size, 0) > zone.dataset.limit;
    zone.querySelector(".field-message").textContent = tooLarge ? zone.dataset.refusal : "";
    if (!tooLarge) return;
    event.preventDefault();
    event.stopPropagation();
  }

  // The callback runs again with no file, and Dash drops the answer to the earlier call.
  vinoscope.actions.cancelUpload = (button) => dash_clientside.set_props(button.dataset.upload, { contents: null });

  addEventListener("change", refuseLargeUpload, true);
  addEventListener("drop", refuseLargeUpload, true);
})();
