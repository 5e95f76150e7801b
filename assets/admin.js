// Admin's forms and buttons, and the way back to sign-in when a session has ended.

(() => {
  document.addEventListener("submit", (event) => {
    if (event.target.matches(".admin-form")) event.preventDefault();
  });

  vinoscope.actions.request = ({ dataset: { store, value, confirm: question } }) => {
    if (question && !confirm(question)) return;
    dash_clientside.set_props(store, { data: { value, at: Date.now() } });
  };

  addEventListener("vinoscope:failed", ({ detail: { response } }) => {
    if (response?.status === 401 && location.pathname === "/admin") location.reload();
  });
})();
