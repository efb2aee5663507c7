// This module starts the page. It sends the visitor's actions to the server, and redraws the page whenever the current
// seat has something new to see.
import { drawChannels, setUpChannels } from "./channels.js";
import { setUpComposer } from "./composer.js";
import { byId } from "./dom.js";
import { currentLocale, setLocale } from "./language.js";
import { clearLogs, drawLogs } from "./logs.js";
import { drawLanguages, drawSeats } from "./pickers.js";
import { setUpScrolling } from "./scrolling.js";
import { openModal, setUpSheets } from "./sheets.js";
import { ignoreSecondTap, setUpTaps } from "./taps.js";
import { refreshRelativeTimes } from "./time.js";

const OFFLINE = "The demo is not answering. Is it still running?";
const DEFAULT_SEAT = "Ana";
const DEFAULT_CHANNEL = "games";
const RETRY_MILLISECONDS = 2000;
const CLOCK_TICK_MILLISECONDS = 5000;

// The seat and the channel are kept in the page's address, so that each tab has its own and a reload keeps them.
const address = new URLSearchParams(location.search);
let seat = address.get("seat") ?? DEFAULT_SEAT;
let channel = address.get("channel") ?? DEFAULT_CHANNEL;

// watcher is the AbortController that stops the polling for the current seat and channel.
let watcher;
// justActed says that the visitor has done something since the last redraw, so the next redraw scrolls to the result.
let justActed = false;
// unansweredCount is how many of the visitor's clicks, forms and shortcuts are waiting for the bot's answer.
let unansweredCount = 0;

function seatUrl() {
  return "/seats/" + encodeURIComponent(seat);
}

// showComplaint puts an error above the box in which the visitor types. An empty text clears the error.
function showComplaint(text) {
  byId("complaint").textContent = text;
}

// post sends a form to one of the seat's routes. It returns the response, or null if the server cannot be reached.
async function post(action, fields) {
  const body = new URLSearchParams(fields);
  body.set("channel", channel);
  try {
    return await fetch(`${seatUrl()}/${action}`, { method: "POST", body });
  } catch {
    return null;
  }
}

// act posts a visitor's action, and returns the response. If the action fails, act shows why and returns null.
async function act(action, fields = {}) {
  justActed = true;
  const response = await post(action, fields);
  if (!response) {
    showComplaint(OFFLINE);
    return null;
  }

  const complaint = response.ok ? "" : await response.text();
  showComplaint(complaint);
  return complaint ? null : response;
}

async function sendText(text) {
  const response = await act("send", { text });
  return response !== null;
}

async function fetchCompletions(text) {
  const response = await post("complete", { text });
  if (!response?.ok) {
    return [];
  }
  const offers = await response.json();
  return offers ?? [];
}

// whileBusy marks the channel as busy until the work is done, so that a screen reader waits for the bot's whole answer.
async function whileBusy(work) {
  unansweredCount++;
  byId("channel").ariaBusy = "true";
  try {
    await work();
  } finally {
    unansweredCount--;
    byId("channel").ariaBusy = String(unansweredCount > 0);
  }
}

async function useControl(message, control, values) {
  const fields = new URLSearchParams({ message, control });
  for (const value of values) {
    fields.append("value", value);
  }

  await whileBusy(async () => {
    const response = await act("click", fields);
    const modal = await response?.json();
    if (modal) {
      openModal(modal, (text) => whileBusy(() => act("submit", { text })));
    }
  });
}

// changeLanguage sets the language of every seat, and then draws the page afresh in that language.
async function changeLanguage() {
  const response = await act("language", { locale: byId("language").value });
  if (response) {
    switchTo(seat, channel);
  }
}

function draw(view) {
  // The address may spell the seat's name in any letter case, so the server's spelling replaces it.
  seat = view.names[view.me];
  // The server shows the shared channel in place of one that has gone, or that this seat is not in.
  channel = view.channel;
  if (view.locale !== currentLocale()) {
    setLocale(view.locale);
    clearLogs();
  }
  drawSeats(view, seat, (name) => switchTo(name, channel));
  drawChannels(view);
  drawLanguages(view);
  drawLogs(view, seatUrl(), justActed, useControl);
  justActed = false;
}

// switchTo empties the page, and starts to show the given channel as the given seat sees it.
function switchTo(newSeat, newChannel) {
  seat = newSeat;
  channel = newChannel;
  justActed = true;
  history.replaceState(null, "", "?" + new URLSearchParams({ seat, channel }));
  document.title = `${seat} · liarsbot demo`;
  clearLogs();
  showComplaint("");

  watcher?.abort();
  watcher = new AbortController();
  watch(watcher.signal);
}

// watch redraws the page after every change, until the signal is aborted. The server holds each request open until its
// view differs from the version that the page has.
async function watch(signal) {
  let version = "";
  while (!signal.aborted) {
    try {
      const query = new URLSearchParams({ have: version, channel });
      const response = await fetch(`${seatUrl()}/view?${query}`, { signal });
      if (response.status === 404) {
        switchTo(DEFAULT_SEAT, channel);
        return;
      }
      const view = await response.json();
      if (signal.aborted) {
        return;
      }

      // A restarted demo uses the old message ids again, so the messages on the page must be thrown away.
      const wasOffline = byId("complaint").textContent === OFFLINE;
      const hasRestarted = version !== "" && !version.startsWith(view.run);
      if (wasOffline || hasRestarted) {
        switchTo(seat, channel);
        return;
      }

      version = view.version;
      draw(view);
    } catch {
      if (signal.aborted) {
        return;
      }
      showComplaint(OFFLINE);
      version = "";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}

// runShortcut sends the commands in a button's data-send attribute. A button with a data-channel attribute first moves
// the seat to that channel. The name "practice" stands for any practice channel where no game is in the way.
async function runShortcut(button) {
  let destination = button.dataset.channel;
  if (destination === "practice") {
    const response = await act("practice");
    if (!response) {
      return;
    }
    destination = await response.json();
  }
  if (destination) {
    switchTo(seat, destination);
  }

  for (const command of button.dataset.send.split("; ")) {
    await sendText(command);
  }
}

// setUpShortcuts runs a shortcut only when nothing else is under way, so that a double tap does not start two games.
function setUpShortcuts() {
  for (const button of document.querySelectorAll("[data-send]")) {
    button.onclick = () => {
      if (unansweredCount === 0) {
        ignoreSecondTap();
        whileBusy(() => runShortcut(button));
      }
    };
  }
}

setUpTaps();
setUpSheets();
setUpScrolling();
setUpShortcuts();
setUpChannels((key) => switchTo(seat, key));
setUpComposer(fetchCompletions, sendText);
byId("language").onchange = changeLanguage;
setInterval(refreshRelativeTimes, CLOCK_TICK_MILLISECONDS);
switchTo(seat, channel);
