// This module draws the ways from one channel or thread to another: the row of channels, the bar above a thread, and
// the links in messages.
import { byId, element } from "./dom.js";
import { words } from "./language.js";
import { ignoreSecondTap } from "./taps.js";

// latestView is the view that was drawn last. It lists the channels that a link can lead to.
let latestView;
// scrolledTo is the id of the channel whose button was last scrolled into view.
let scrolledTo;

function labelOf(channel) {
  if (channel.parent) {
    return "↳ " + channel.name;
  }
  return channel.name === "DM" ? "Friends' DM" : "#" + channel.name;
}

// leadTo makes a tap on the node open the channel or the thread with the given id, and returns the node.
export function leadTo(channelId, node) {
  node.dataset.leadsTo = channelId;
  return node;
}

export function drawChannels(view) {
  latestView = view;
  const here = view.channels.find((channel) => channel.key === view.channel);
  drawRow(view, here);
  drawThreadBar(view, here);
  byId("welcome").hidden = Boolean(here.parent);
  byId("channel").ariaLabel = "Messages in " + here.name;
}

// drawRow lists the channels. As in Discord, an archived thread drops out of the list, but a link still opens it.
function drawRow(view, here) {
  const listed = view.channels.filter((channel) => !channel.archived || channel === here);
  const buttons = listed.map((channel) => drawButton(channel, channel === here));
  byId("channels").replaceChildren(...buttons);
  byId("channels").hidden = buttons.length < 2;

  // The row is wider than a phone. It moves only when there is something new to show, so it does not fight a finger.
  const wanted = listed.find((channel) => channel.pings > 0) ?? here;
  if (wanted.id !== scrolledTo) {
    scrolledTo = wanted.id;
    buttons[listed.indexOf(wanted)].scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

function drawButton(channel, isHere) {
  const button = element("button", { ariaPressed: isHere }, labelOf(channel));
  if (channel.pings > 0) {
    button.dataset.pings = channel.pings;
  }
  return leadTo(channel.id, button);
}

function drawThreadBar(view, here) {
  byId("thread").hidden = !here.parent;
  if (!here.parent) {
    return;
  }
  leadTo(here.parent, byId("thread-back")).textContent = "‹ #" + view.names[here.parent];
  byId("thread-name").textContent = here.name;
  byId("thread-state").textContent = here.archived ? words().archived : "";
}

// setUpChannels calls onOpen(key) whenever the visitor taps something that leads to another channel or thread.
export function setUpChannels(onOpen) {
  document.addEventListener("click", (event) => {
    const id = event.target.closest("[data-leads-to]")?.dataset.leadsTo;
    const destination = latestView?.channels.find((channel) => channel.id === id);
    if (!destination || destination.key === latestView.channel) {
      return;
    }

    event.preventDefault();
    // The row of channels stays where it is. Anything else is replaced by the new channel, with its buttons.
    if (!event.target.closest("#channels")) {
      ignoreSecondTap();
    }
    onOpen(destination.key);
  });
}
