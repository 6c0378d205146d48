// What the browser keeps. With storage switched off or full, a page still works until it is closed.

function shelf(area) {
  const unsaved = new Map();
  return {
    get(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      try {
        return JSON.parse(window[area].getItem(`intrigue.${key}`));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[area].setItem(`intrigue.${key}`, JSON.stringify(value));
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const browser = shelf("localStorage");
export const tab = shelf("sessionStorage");

/** The secret after the # of this page's link, taken out of the address bar, where a shared screen would show it. */
export function takeFragment() {
  const fragment = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  addEventListener("hashchange", () => location.reload());
  return fragment;
}
