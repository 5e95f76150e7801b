// News that one script has for any other.

const news = new EventTarget();

export const tell = (name, detail) => news.dispatchEvent(new CustomEvent(name, { detail }));
export const hear = (name, listener) => news.addEventListener(name, ({ detail }) => listener(detail));
