import { h } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  replay: "M4 12a8 8 0 102.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  secret: "M3 12s3.5-6 9-6 9 6 9 6-3.5 6-9 6-9-6-9-6zM4 20L20 4M10 12a2 2 0 104 0 2 2 0 00-4 0",
  dice: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1",
  sheet: "M6 3h9l4 4v14H6zM9 11h7M9 15h7",
  log: "M8 6h12M8 12h12M8 18h12M4 6h.1M4 12h.1M4 18h.1",
  target: "M5 12a7 7 0 1014 0 7 7 0 00-14 0M12 2v6M12 16v6M2 12h6M16 12h6",
  search: "M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 00-13 0M15.5 15.5L20 20",
  pen: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2z",
  moon: "M20 14A8 8 0 1110 4a6.5 6.5 0 0010 10z",
  file: "M12 4v11M7 10l5 5 5-5M5 20h14",
  check: "M5 12l5 5 9-10",
  tag: "M4 4h8l9 9-8 8-9-9zM8.5 8.5h.1",
  more: "M4.5 12a.5.5 0 101 0 .5.5 0 00-1 0M11.5 12a.5.5 0 101 0 .5.5 0 00-1 0M18.5 12a.5.5 0 101 0 .5.5 0 00-1 0",
  bolt: "M13 3L5 14h6l-1 7 8-11h-6z",
};

export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));

export const iconButton = (name, label, onclick, props = {}) =>
  h("button.quiet.square", { "aria-label": label, title: label, onclick, ...props }, icon(name));
