// This module starts the page. It sends the visitor's actions to the server, and redraws the page whenever the current
// seat has something new to see.
import { setUpComposer } from "./composer.js";
import { byId } from "./dom.js";
import { drawLogs } from "./logs.js";
import { drawChannels, drawLanguages, drawSeats } from "./pickers.js";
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

async function useControl(message, control, values) {
  const fields = new URLSearchParams({ message, control });
  for (const value of values) {
    fields.append("value", value);
  }

  const response = await act("click", fields);
  const modal = await response?.json();
  if (modal) {
    openModal(modal);
  }
}

function openModal(modal) {
  const [field] = modal.components;
  byId("modal-title").textContent = modal.title;
  byId("modal-label").textContent = field.label;
  byId("modal-text").value = "";
  byId("modal-text").maxLength = field.component.max_length;
  byId("modal").showModal();
}

function draw(view) {
  // The address may spell the seat's name in any letter case, so the server's spelling replaces it.
  seat = view.names[view.me];
  drawSeats(view, seat, (name) => switchTo(name, channel));
  drawChannels(view, (name) => switchTo(seat, name));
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
  byId("channel").replaceChildren();
  byId("dms").replaceChildren();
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

// runShortcut sends the commands in a button's data-send attribute. A button on the welcome panel first moves the seat
// to a new practice channel, where no other game can be in the way.
async function runShortcut(button) {
  if (button.closest("#welcome")) {
    const created = await act("practice");
    if (created) {
      switchTo(seat, "practice");
    }
  }
  for (const command of button.dataset.send.split("; ")) {
    await sendText(command);
  }
}

// setUpShortcuts runs the shortcuts one after another, so that a double click cannot mix up two lists of commands.
function setUpShortcuts() {
  let queue = Promise.resolve();
  for (const button of document.querySelectorAll("[data-send]")) {
    button.onclick = () => {
      queue = queue.then(() => runShortcut(button));
    };
  }
}

setUpShortcuts();
setUpComposer(fetchCompletions, sendText);
byId("modal").querySelector("form").onsubmit = () => act("submit", { text: byId("modal-text").value });
byId("modal-cancel").onclick = () => byId("modal").close();
byId("language").onchange = () => act("language", { locale: byId("language").value });
setInterval(refreshRelativeTimes, CLOCK_TICK_MILLISECONDS);
switchTo(seat, channel);
