// Admin's forms and buttons, and the way back to sign-in when a session has ended.

(() => {
  document.addEventListener("submit", (event) => {
    if (event.target.matches(".admin-form")) event.preventDefault();
  });

  vinoscope.actions.request = ({ dataset: { store, value, confirm: question } }) => {
    if (question && !confirm(question)) return;
    dash_clientside.set_props(store, { data: { value, at: Date.now() } });
  };

  const send = window.fetch;
  window.fetch = async (...request) => {
    const response = await send(...request);
    if (response.status !== 401 || location.pathname !== "/admin") return response;
    location.reload();
    return new Promise(() => {}); // Dash would trip over the reply while the page is going.
  };
})();
