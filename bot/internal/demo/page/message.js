// This module draws one message, with its author, its picture and its controls.
import { drawRow } from "./controls.js";
import { element } from "./dom.js";
import { markdown } from "./markdown.js";

// A picture is shown at this fraction of its size in pixels.
const PICTURE_SCALE = 0.66;

// nodeIdOf returns the DOM id of a message's element.
export function nodeIdOf(message) {
  return "m" + message.id;
}

// drawMessage returns the element for a message. The seatUrl is where the server keeps the seat's pictures. When the
// visitor uses one of the message's controls, the element calls onUse(controlId, pickedValues).
export function drawMessage(message, view, seatUrl, onUse) {
  const author = view.names[message.author];
  const isFromBot = !view.seats.includes(author);
  const isEphemeral = Boolean(message.only) && !message.dm;
  const rows = message.components ?? [];
  const files = message.files ?? [];

  const avatar = isFromBot ? drawBotAvatar() : drawSeatAvatar(author, view);
  const text = isFromBot ? markdown(message.content, view.names) : [element("p", {}, message.content)];
  // The browser must fetch the picture again after an edit, or after the demo restarts, so the URL names both.
  const pictureUrl = `${seatUrl}/pictures/${message.id}?run=${view.run}&edit=${message.edits}`;
  const body = element(
    "div",
    {},
    drawByline(author, message.command, isEphemeral),
    ...text,
    ...files.map((file) => drawPicture(file, pictureUrl)),
    ...rows.map((row) => drawRow(row, onUse)),
  );

  const node = element("article", { id: nodeIdOf(message) }, avatar, body);
  const pingsMe = Boolean(message.pings?.includes(view.me));
  node.classList.toggle("private", isEphemeral);
  // The highlight means "your move", so it goes when the message loses its controls.
  node.classList.toggle("pinged", pingsMe && rows.length > 0);
  node.dataset.edits = message.edits;
  return node;
}

function drawBotAvatar() {
  return element("img", { className: "avatar", src: "icon.svg", alt: "" });
}

function drawSeatAvatar(name, view) {
  const className = "avatar seat" + view.seats.indexOf(name);
  return element("span", { className, ariaHidden: "true" }, name[0]);
}

function drawByline(author, command, isEphemeral) {
  const notes = [];
  if (command) {
    notes.push(command);
  }
  if (isEphemeral) {
    notes.push("only you can see this");
  }

  const name = element("b", {}, author);
  const note = element("small", {}, notes.join(" · "));
  return element("div", { className: "byline" }, name, " ", note);
}

function drawPicture(file, url) {
  return element("img", {
    className: "picture",
    src: url,
    alt: file.alt,
    width: Math.round(file.width * PICTURE_SCALE),
    height: Math.round(file.height * PICTURE_SCALE),
  });
}
