// This module draws one message, with what it answers, its author, its picture and its controls.
import { drawRow } from "./controls.js";
import { element } from "./dom.js";
import { words } from "./language.js";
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
    { className: "body" },
    drawByline(author, isEphemeral),
    ...text,
    ...files.map((file) => drawPicture(file, pictureUrl)),
    ...rows.map((row) => drawRow(row, onUse)),
  );

  const node = element("article", { id: nodeIdOf(message) }, ...drawOrigin(message, view), avatar, body);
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

// drawOrigin returns the lines that Discord puts above a message to say what it answers. There is one line or none.
function drawOrigin(message, view) {
  if (message.command) {
    const user = element("b", {}, view.names[message.commandUser]);
    const command = element("span", { className: "mention" }, message.command);
    return [element("div", { className: "origin" }, user, ` ${words().used} `, command)];
  }
  if (!message.repliesTo) {
    return [];
  }

  const quote = view.quotes[message.repliesTo];
  if (quote === undefined) {
    return [element("div", { className: "origin" }, element("i", {}, words().deleted))];
  }
  const author = element("b", {}, view.names[message.author]);
  const lines = markdown(quote, view.names).map((line) => line.textContent);
  return [element("div", { className: "origin" }, author, " ", lines.join(" "))];
}

function drawByline(author, isEphemeral) {
  const name = element("b", {}, author);
  const note = element("small", {}, isEphemeral ? words().onlyYou : "");
  return element("div", { className: "byline" }, name, " ", note);
}

function drawPicture(file, url) {
  const picture = element("img", {
    className: "picture",
    src: url,
    alt: file.alt,
    width: Math.round(file.width * PICTURE_SCALE),
    height: Math.round(file.height * PICTURE_SCALE),
  });
  // The rounded size has a slightly different shape from the file, so without this the page would shift on loading.
  picture.style.aspectRatio = `${file.width} / ${file.height}`;
  return picture;
}
