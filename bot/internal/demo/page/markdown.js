// This module draws the part of Discord's markdown that the bot uses. It builds DOM nodes and never parses HTML, so
// nothing that a player types can become markup.
import { leadTo } from "./channels.js";
import { fillBox } from "./composer.js";
import { element } from "./dom.js";
import { fullTime, relativeTime } from "./time.js";

// drawLink turns a link to a message on Discord into a link to the same message on this page. If the message is in
// another channel, the link opens that channel.
export function drawLink(label, url) {
  const [channelId, messageId] = url.split("/").slice(-2);
  return leadTo(channelId, element("a", { href: "#m" + messageId }, label));
}

// wrapIn returns a draw function that puts the matched text, with its own markup drawn, inside the given tag.
function wrapIn(tag) {
  return ([, inner], names) => element(tag, {}, ...drawInline(inner, names));
}

function drawMention([, sign, id], names) {
  if (sign === "#" && names[id]) {
    return leadTo(id, element("button", { className: "mention" }, sign + names[id]));
  }
  return element("span", { className: "mention" }, sign + (names[id] ?? "unknown"));
}

// drawCommand draws the mention of a command. A tap puts the command in the box for typing, and sends nothing.
function drawCommand([, name]) {
  const command = "/" + name;
  return element("button", { className: "mention", onclick: () => fillBox(command + " ") }, command);
}

// Each rule matches one kind of markup at the start of the text, and the first rule that matches wins. A rule's draw
// function takes the match and the names of users and channels, and returns a node or a string.
const INLINE_RULES = [
  // A backslash makes the punctuation mark after it plain text.
  { pattern: /^\\([^\w\s]|_)/, draw: ([, mark]) => mark },
  { pattern: /^`([^`]+)`/, draw: ([, code]) => element("code", {}, code) },
  { pattern: /^\*\*((?:\\.|[^\\])+?)\*\*/, draw: wrapIn("strong") },
  { pattern: /^__((?:\\.|[^\\])+?)__/, draw: wrapIn("u") },
  { pattern: /^\*((?:\\.|[^\\*])+?)\*/, draw: wrapIn("em") },
  { pattern: /^<([@#])(\d+)>/, draw: drawMention },
  { pattern: /^<\/([\w-]+(?: [\w-]+){0,2}):\d+>/, draw: drawCommand },
  { pattern: /^<t:(\d+):R>/, draw: ([, unixSeconds]) => relativeTime(unixSeconds) },
  { pattern: /^<t:(\d+):f>/, draw: ([, unixSeconds]) => fullTime(unixSeconds) },
  { pattern: /^\[([^\]]+)\]\(<(https:[^>]+)>\)/, draw: ([, label, url]) => drawLink(label, url) },
  // A bare URL is shown as text, so that the demo never links to another site.
  { pattern: /^<(https:[^>]+)>/, draw: ([, url]) => url },
  // The last rule matches any text. It takes one character, and then everything up to the next possible markup.
  { pattern: /^.[^\\`*_<[]*/su, draw: ([plain]) => plain },
];

function drawInline(text, names) {
  const nodes = [];
  let rest = text;
  while (rest) {
    const rule = INLINE_RULES.find(({ pattern }) => pattern.test(rest));
    const match = rule.pattern.exec(rest);
    nodes.push(rule.draw(match, names));
    rest = rest.slice(match[0].length);
  }
  return nodes;
}

// A line that starts with one of these prefixes is drawn without the prefix, and with the CSS class.
const LINE_STYLES = [
  { prefix: "-# ", className: "small" },
  { prefix: "> ", className: "quote" },
  { prefix: "", className: "" },
];

function drawLine(line, names) {
  const { prefix, className } = LINE_STYLES.find((style) => line.startsWith(style.prefix));
  return element("p", { className }, ...drawInline(line.slice(prefix.length), names));
}

// markdown returns a paragraph for each line of the text. The names map the ids of users and channels to their names.
export function markdown(text, names) {
  return text.split("\n").map((line) => drawLine(line, names));
}
