// This module draws the controls that choose the seat and the bot's language.
import { byId, element } from "./dom.js";

// drawSeats marks the current seat. The buttons are made only once, so that a button keeps the focus after a click.
export function drawSeats(view, currentSeat, onPick) {
  if (!byId("seats").querySelector("button")) {
    for (const name of view.seats) {
      byId("seats").append(element("button", { id: "seat-" + name, onclick: () => onPick(name) }, name));
    }
  }
  for (const name of view.seats) {
    byId("seat-" + name).ariaPressed = name === currentSeat;
  }
}

// drawLanguages marks the current language. The list is made only once, so that a redraw does not close it.
export function drawLanguages(view) {
  const select = byId("language");
  if (select.length === 0) {
    select.append(...view.locales.map((locale) => new Option(ownNameOf(locale), locale)));
  }
  select.value = view.locale;
}

// ownNameOf returns a language's name in that language, such as "español" for es-ES.
function ownNameOf(locale) {
  const [language] = locale.split("-");
  return new Intl.DisplayNames(locale, { type: "language" }).of(language);
}
