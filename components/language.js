// The language switch. The server words each reply by a cookie, which `?lang=` on a page sets.

const addressWith = (change) => {
  const address = new URL(location);
  change(address.searchParams);
  return address.href.replaceAll("%2C", ",");
};

// Left in the address, it would undo a later switch on the way back, and travel with a shared link.
history.replaceState(null, "", addressWith((settings) => settings.delete("lang")));

export function switchLanguage({ dataset }) {
  location.replace(addressWith((settings) => settings.set("lang", dataset.language)));
}

const remembered = () => document.cookie.match(/vinoscope-lang=(\w+)/)?.[1];
const atFirst = remembered();

// After a switch in another tab, or on a later page, replies would not match this one.
const followSwitch = () => remembered() !== atFirst && location.reload();

addEventListener("focus", followSwitch);
addEventListener("pageshow", followSwitch);
