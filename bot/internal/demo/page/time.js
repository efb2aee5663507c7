// This module draws Discord's timestamps. Discord gives each time in Unix seconds.
import { element } from "./dom.js";
import { currentLocale } from "./language.js";

const LARGE_UNITS = [
  { name: "day", seconds: 86400 },
  { name: "hour", seconds: 3600 },
  { name: "minute", seconds: 60 },
];
const SECOND = { name: "second", seconds: 1 };

// A span counts as one whole unit when it is this close to the unit, so that 58 minutes reads as "in 1 hour".
const NEARLY_WHOLE = 0.95;

function fromNow(unixSeconds) {
  const seconds = unixSeconds - Date.now() / 1000;
  const unit = LARGE_UNITS.find((large) => Math.abs(seconds) >= large.seconds * NEARLY_WHOLE) ?? SECOND;
  return new Intl.RelativeTimeFormat(currentLocale()).format(Math.round(seconds / unit.seconds), unit.name);
}

// relativeTime returns an element that reads like "in 2 minutes". refreshRelativeTimes keeps the element up to date.
export function relativeTime(unixSeconds) {
  const dateTime = new Date(unixSeconds * 1000).toISOString();
  return element("time", { dateTime }, fromNow(unixSeconds));
}

export function refreshRelativeTimes() {
  for (const time of document.querySelectorAll("time")) {
    const text = fromNow(Date.parse(time.dateTime) / 1000);
    if (time.textContent !== text) {
      time.textContent = text;
    }
  }
}

// fullTime returns the date and the time of day as text, in the chosen language and the browser's time zone.
export function fullTime(unixSeconds) {
  return new Date(unixSeconds * 1000).toLocaleString(currentLocale(), { dateStyle: "long", timeStyle: "short" });
}
