// A figure as an image that stands by itself: with its title, its caption and the page's settings.

import { fileName, save } from "./save.js";

export const SCALE = 3;
const MARGIN = 16;
const LEAST_WIDTH = 420;

function settingOf(control) {
  const name = control.querySelector("legend, label > span, :scope > span")?.firstChild?.textContent;
  const chosen = [...control.querySelectorAll("option:checked, input:checked + label")].map((each) => each.textContent);
  const typed = control.querySelector(".readout")?.textContent ?? control.querySelector("input[type=text]")?.value;
  const values = control.matches(".number-field") ? typed && [typed, ...chosen].join(" ") : typed || chosen.join(", ");
  return name && values ? `${name}: ${values}` : "";
}

/** A batch's controls are left out, since they may name other clients. */
function settings() {
  const controls = [...document.querySelectorAll(".page :is(.control, .number-field)")];
  const shown = controls.filter((each) => each.checkVisibility() && !each.closest("[class*=batch]"));
  return shown.map(settingOf).filter(Boolean);
}

/** An element's words, each in the colour that it is shown in. A key's mark needs room for what `follows`. */
function wordsOf(element) {
  const words = [];
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    const { color } = getComputedStyle(parentElement);
    const follows = parentElement.matches(".key span") ? ` ${parentElement.nextSibling.data}` : "";
    words.push(...data.split(" ").filter(Boolean).map((text) => ({ text, color, follows })));
  }
  return words;
}

/** Wraps words from `top` down, and gives the height that they reach. */
function write(pen, words, font, size, width, top) {
  pen.font = `${size}px ${font}`;
  let [x, y] = [0, top + size];
  for (const { text, color, follows = "" } of words) {
    if (x && x + pen.measureText(text + follows).width > width) [x, y] = [0, y + 1.4 * size];
    pen.fillStyle = color;
    pen.fillText(text, MARGIN + x, y);
    x += pen.measureText(`${text} `).width;
  }
  return words.length ? y + 0.8 * size : top;
}

/** Four characters that tell the same figure under other settings apart. */
const mark = (text) => ([...text].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) % 36 ** 4, 0)).toString(36);

/** `picture` is a canvas or an image of what `shown` draws. `more` are settings that have no control. */
export function saveFigure(shown, picture, ...more) {
  const panel = shown.closest(".panel");
  const [heading, caption] = [panel.querySelector("h2"), panel.querySelector("figcaption")];
  const style = getComputedStyle(panel);
  const subject = document.querySelector(".page .subject")?.textContent; // Whose data, if not ours.
  const about = [document.title, subject, ...settings(), ...more].filter(Boolean).join(" · ");
  const footer = about.split(" ").map((text) => ({ text, color: style.color }));
  const width = Math.max(shown.clientWidth, LEAST_WIDTH);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const draw = () => {
    let top = write(pen, wordsOf(heading), getComputedStyle(heading).fontFamily, 18, width, MARGIN);
    pen.drawImage(picture, MARGIN, top, shown.clientWidth, shown.clientHeight);
    top = write(pen, caption ? wordsOf(caption) : [], style.fontFamily, 12, width, top + shown.clientHeight + 6);
    return write(pen, footer, style.fontFamily, 10, width, top);
  };
  const height = draw() + MARGIN / 2; // The first time, it only measures.
  Object.assign(canvas, { width: SCALE * (width + 2 * MARGIN), height: SCALE * height });
  pen.fillStyle = style.backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SCALE, SCALE);
  draw();
  const place = [...document.querySelectorAll("figure")].indexOf(panel);
  const name = [location.pathname.slice(1), fileName(panel), mark(`${place} ${about}`)].filter(Boolean).join("-");
  canvas.toBlob((image) => image && save(image, `${name}.png`));
}
