// The part of Discord's markdown that the bot uses. Everything becomes DOM nodes,
// never HTML, so text stays text.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const relative = new Intl.RelativeTimeFormat("en");

export function fromNow(unix) {
  const seconds = unix - Date.now() / 1000;
  const [unit, size] = [["day", 86400], ["hour", 3600], ["minute", 60]].find(([, n]) => Math.abs(seconds) >= n * 0.95) ?? ["second", 1];
  return relative.format(Math.round(seconds / size), unit);
}

const wrap = (tag) => (match, names) => element(tag, {}, ...inline(match[1], names));

const rules = [
  [/^\\([^\w\s]|_)/, (match) => match[1]],
  [/^`([^`]+)`/, (match) => element("code", {}, match[1])],
  [/^\*\*((?:\\.|[^\\])+?)\*\*/, wrap("strong")],
  [/^__((?:\\.|[^\\])+?)__/, wrap("u")],
  [/^\*((?:\\.|[^\\*])+?)\*/, wrap("em")],
  [/^<([@#])(\d+)>/, (match, names) => element("span", { className: "mention" }, match[1] + (names[match[2]] ?? "unknown"))],
  [/^<t:(\d+):R>/, (match) => element("time", { dateTime: new Date(match[1] * 1000).toISOString() }, fromNow(match[1]))],
  [/^<t:(\d+):f>/, (match) => new Date(match[1] * 1000).toLocaleString([], { dateStyle: "long", timeStyle: "short" })],
  [/^\[([^\]]+)\]\(<(https:[^>]+)>\)/, (match) => element("a", { href: anchor(match[2]) }, match[1])],
  [/^<(https:[^>]+)>/, (match) => match[1]],
];

// A link into Discord becomes a link to that message on this page.
export const anchor = (url) => "#m" + url.split("/").pop();

function inline(text, names) {
  const nodes = [];
  while (text) {
    const rule = rules.find(([pattern]) => pattern.test(text));
    const match = (rule?.[0] ?? /^.[^\\`*_<[]*/su).exec(text);
    nodes.push(rule ? rule[1](match, names) : match[0]);
    text = text.slice(match[0].length);
  }
  return nodes;
}

export function markdown(text, names) {
  return text.split("\n").map((line) => {
    const [, mark = "", rest] = /^(-# |> )?(.*)$/s.exec(line);
    return element("p", { className: { "-# ": "small", "> ": "quote" }[mark] ?? "" }, ...inline(rest, names));
  });
}
