// Number fields (live updates, the sign key, examples, pasting several values) and drop zones.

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

  // This only splits the text: each part is then read, or refused, like a typed one.
  document.addEventListener("paste", (event) => {
    if (!isField(event.target)) return;
    const fields = event.target.closest(".field-group")?.querySelectorAll("input") ?? [];
    const text = event.clipboardData.getData("text").replace(/[Lab]\*?\s*[:=]?|[()[\]]/gi, " ");
    const parts = [/,?\s+|\s*[;/|]\s*/, /[\s,]+/]
      .map((separator) => text.split(separator).filter(Boolean))
      .find((split) => split.length === fields.length && split.every((part) => /\d/.test(part)));
    // "98,2 0" holds two values with a decimal comma, not three.
    const ambiguous = /\d,\d/.test(text) && /\d[\s;/|]+[-−]?\d/.test(text) && !parts?.join("").includes(",");
    if (fields.length < 2 || !parts || ambiguous) return;
    event.preventDefault();
    parts.forEach((part, index) => enter(fields[index], part));
  });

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
