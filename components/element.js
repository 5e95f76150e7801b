/** An element around these children, of which a text stays text. */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export const button = (label, onclick, more) =>
  Object.assign(element("button", label), { type: "button", className: "button", onclick, ...more });

export const notice = (tone, ...children) => Object.assign(element("div", ...children), { className: `notice ${tone}` });
