// Keeps the page in step with what one seat can see.
import { setUpComposer } from "./composer.js";
import { element, fromNow } from "./markdown.js";
import { drawMessage } from "./message.js";

const $ = (id) => document.getElementById(id);
const OFFLINE = "The demo is not answering. Is it still running?";

// The seat is in the address, so each tab has its own and a reload keeps it.
let seat = new URLSearchParams(location.search).get("seat") ?? "Ana";
let watching;
let acted = false; // the next change is this seat's doing, so follow it

const base = () => "/seats/" + encodeURIComponent(seat);

async function post(action, fields) {
  let complaint = "";
  acted = true;
  try {
    const response = await fetch(`${base()}/${action}`, { method: "POST", body: new URLSearchParams(fields) });
    if (!response.ok) complaint = await response.text();
  } catch {
    complaint = OFFLINE;
  }
  $("complaint").textContent = complaint;
  return !complaint;
}

const send = (text) => post("send", { text });

async function complete(text) {
  const response = await fetch(`${base()}/complete`, { method: "POST", body: new URLSearchParams({ text }) }).catch(() => null);
  return (response?.ok && (await response.json())) || [];
}

// Only new and edited messages are drawn, so focus and open menus survive.
function update(log, messages, view) {
  for (const node of [...log.children]) {
    if (!messages.some((m) => "m" + m.id === node.id)) node.remove();
  }
  for (const m of messages) {
    const old = $("m" + m.id);
    if (old?.dataset.edits === String(m.edits)) continue;
    const node = drawMessage(m, view, base(), (control, values) =>
      post("click", [["message", m.id], ["control", control], ...values.map((v) => ["value", v])]));
    if (old?.contains(document.activeElement)) {
      // The control is going. The next Tab should reach the controls that follow it.
      old.replaceWith(Object.assign(node, { tabIndex: -1 }));
      node.focus({ preventScroll: true });
    } else if (old) old.replaceWith(node);
    else log.append(node);
  }
}

function draw(view) {
  if (!$("seats").querySelector("button")) {
    $("seats").append(...view.seats.map((name) => element("button", { id: "seat-" + name, onclick: () => sit(name) }, name)));
  }
  for (const name of view.seats) $("seat-" + name).ariaPressed = name === seat;
  const messages = view.messages ?? [];
  const dms = messages.filter((m) => m.dm);
  // Measured first, since a DM can take room from the channel.
  const following = [...document.querySelectorAll(".scroll")].filter((p) => acted || p.scrollHeight - p.scrollTop - p.clientHeight < 120);
  document.body.classList.toggle("has-dms", dms.length > 0);
  update($("dms"), dms, view);
  update($("channel"), messages.filter((m) => !m.dm), view);
  for (const pane of following) if (messages.length) pane.scrollTop = pane.scrollHeight;
  acted = false;
}

async function sit(name) {
  watching?.abort();
  const { signal } = (watching = new AbortController());
  [seat, acted] = [name, true];
  history.replaceState(null, "", "?seat=" + encodeURIComponent(name));
  document.title = `${name} · liarsbot demo`;
  for (const id of ["channel", "dms", "complaint"]) $(id).replaceChildren();
  for (let have = ""; !signal.aborted; ) {
    try {
      const response = await fetch(`${base()}/view?have=${have}`, { signal });
      if (response.status === 404) return sit("Ana");
      const view = await response.json();
      if (signal.aborted) return;
      if ($("complaint").textContent === OFFLINE) return sit(name);
      have = view.version;
      draw(view);
    } catch {
      if (signal.aborted) return;
      [$("complaint").textContent, have] = [OFFLINE, ""];
      await new Promise((resume) => setTimeout(resume, 2000));
    }
  }
}

for (const button of document.querySelectorAll("[data-send]")) {
  button.onclick = async () => {
    for (const command of button.dataset.send.split("; ")) await send(command);
  };
}
setInterval(() => {
  for (const time of document.querySelectorAll("time")) {
    const text = fromNow(Date.parse(time.dateTime) / 1000);
    if (time.textContent !== text) time.textContent = text;
  }
}, 5000);
setUpComposer(complete, send);
sit(seat);
