// This module keeps the page's two lists of messages, the channel and the DMs, in step with the server's view.
import { byId } from "./dom.js";
import { drawMessage, nodeIdOf } from "./message.js";
import { keepingUp } from "./scrolling.js";

// drawLogs shows the view's messages. If forceScroll is set, both panes scroll to the newest message. When the visitor
// uses a control, drawLogs calls onUse(messageId, controlId, pickedValues).
export function drawLogs(view, seatUrl, forceScroll, onUse) {
  const messages = view.messages ?? [];
  const dms = messages.filter((message) => message.dm);
  const inChannel = messages.filter((message) => !message.dm);

  function draw(message) {
    return drawMessage(message, view, seatUrl, (control, values) => onUse(message.id, control, values));
  }
  keepingUp(forceScroll, () => {
    updateLog(byId("dms"), dms, draw);
    updateLog(byId("channel"), inChannel, draw);
    pin(view.pinned);
  });
  limitTabStops();
}

export function clearLogs() {
  byId("channel").replaceChildren();
  byId("dms").replaceChildren();
}

// pin marks the one DM that a phone shows above the channel. The id is empty if there is none to show.
function pin(messageId) {
  for (const node of byId("dms").children) {
    node.classList.toggle("pinned", node.id === nodeIdOf({ id: messageId }));
  }
}

// updateLog draws only the messages that are new or edited, so that the focus is not lost.
function updateLog(log, messages, draw) {
  const wantedIds = new Set(messages.map(nodeIdOf));
  for (const node of [...log.children]) {
    if (!wantedIds.has(node.id)) {
      node.remove();
    }
  }

  for (const message of messages) {
    const old = byId(nodeIdOf(message));
    if (!old) {
      log.append(draw(message));
    } else if (old.dataset.edits !== String(message.edits)) {
      replaceKeepingFocus(old, draw(message));
    }
  }
}

// replaceKeepingFocus swaps a message for its edited form. If one of the old message's controls had the focus, the new
// message takes the focus, so that the next Tab goes on to the controls that follow.
function replaceKeepingFocus(old, edited) {
  const hadFocus = old.contains(document.activeElement);
  old.replaceWith(edited);
  if (hadFocus) {
    edited.tabIndex = -1;
    edited.focus({ preventScroll: true });
  }
}

// limitTabStops lets Tab stop only at the controls of the newest public message and the newest private message that
// have any. A keyboard user would otherwise have to pass the buttons of every old game.
function limitTabStops() {
  const newestPublic = lastInChannel("article:not(.private):has(.row)");
  const newestPrivate = lastInChannel("article.private:has(.row)");

  for (const article of document.querySelectorAll("article")) {
    const isTabStop = article === newestPublic || article === newestPrivate;
    for (const control of article.querySelectorAll("button, a")) {
      control.tabIndex = isTabStop ? 0 : -1;
    }
  }
}

function lastInChannel(selector) {
  return [...byId("channel").querySelectorAll(selector)].at(-1);
}
