// Fetches frames, patches the page to match, and posts taps. It holds no rules and no words.
"use strict";

const POLL_PATIENCE = 9000; // The server answers every poll within 5 s.
const RETRY_PAUSE = 1000;
const DOUBLE_TAP = { time: 500, distance: 30 };
const CARD = { ratio: 1.4, widest: 104, narrowest: 48, leastShown: 35, rowShown: 0.66 };

const root = document.documentElement;
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

let frameId = "";
let request = new AbortController();
let raised = null; // The id of the card that was tapped once.
let pressed = null; // What was under the finger when it landed.
let playedFrom = null; // Where the last card that we played lay in the hand.
let lastMove = null; // The click that made it.
let opener = null; // What had the focus before a dialog took it.
let audio = null;

// Frames

async function poll() {
  for (;;) {
    request = new AbortController();
    const timer = setTimeout(() => request.abort(), POLL_PATIENCE);
    try {
      const url = `${location.pathname}/frame?seen=${frameId}`;
      const response = await fetch(url, { signal: request.signal });
      if (response.status === 404) return void (root.dataset.link = "gone");
      if (!response.ok) throw new Error(response.statusText);
      if (response.status === 200) {
        show(await response.text());
        frameId = response.headers.get("Frame-Id");
      }
      root.dataset.link = "up";
    } catch {
      frameId = ""; // The next poll is then answered at once.
      if (request.signal.reason === "woken") continue;
      root.dataset.link = "lost";
      // A forgotten tab must not take its seat by itself on another evening.
      do await new Promise((resume) => setTimeout(resume, RETRY_PAUSE));
      while (document.hidden);
    } finally {
      clearTimeout(timer);
    }
  }
}

function show(html) {
  const frame = Object.assign(document.createElement("template"), { innerHTML: html });
  const focused = document.activeElement;
  const added = [];
  patch(one("#frame"), frame.content.firstChild, added);
  document.title = one("#frame").dataset.title;
  layOutHand();
  added.forEach(introduce);
  keepFocus(focused, added);
}

// Elements that stay are kept, with their focus, their animations and what was typed in them.
function patch(old, next, added) {
  for (const { name } of [...old.attributes]) {
    if (name !== "style" && !next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const spare = [...old.childNodes];
  const children = [...next.childNodes].map((child) => {
    const at = spare.findIndex((node) => node.nodeName === child.nodeName && node.id === child.id);
    if (at < 0) {
      if (child.querySelectorAll) added.push(child, ...child.querySelectorAll("*"));
      return child;
    }
    const [kept] = spare.splice(at, 1);
    if (kept.attributes) patch(kept, child, added);
    else if (kept.data !== child.data) kept.data = child.data;
    return kept;
  });
  spare.forEach((node) => node.remove());
  children.forEach((child, at) => {
    if (old.childNodes[at] !== child) old.insertBefore(child, old.childNodes[at] ?? null);
  });
}

// Tells the style sheet where a new element flies from and to, and rings for one that asks.
function introduce(element) {
  for (const end of ["from", "to"]) {
    const id = element.dataset[end];
    const place = document.getElementById(id)?.getBoundingClientRect();
    const there = (id === "hand" && playedFrom) || place;
    if (!there) continue;
    const here = element.getBoundingClientRect();
    const x = there.x + there.width / 2 - here.x - here.width / 2;
    const y = there.y + there.height / 2 - here.y - here.height / 2;
    element.style.setProperty(`--${end}`, `${x}px ${y}px`);
  }
  if (element.dataset.from) element.style.setProperty("--flight", "var(--flies)");
  if (element.dataset.delay) element.style.setProperty("--delay", `${element.dataset.delay}ms`);
  if ("ring" in element.dataset) ring();
}

function keepFocus(before, added) {
  const wanting = added.find((element) => element.autofocus);
  if (wanting) {
    if (before.isConnected) opener = before;
    wanting.focus({ preventScroll: true });
  } else if (!before.isConnected) {
    const next = opener?.isConnected ? opener : (one("#hand .fits") ?? one("#hand button"));
    next?.focus({ preventScroll: true });
    opener = null;
  }
}

function ring() {
  if (!audio) return; // Browsers allow neither sound nor vibration before the first tap.
  navigator.vibrate?.([60, 40, 60]);
  [660, 990].forEach((frequency, at) => {
    const start = audio.currentTime + at * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.15 });
    volume.gain.setTargetAtTime(0, start, 0.08);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

// The hand

// Fans the cards out in as few rows as show enough of each, at the largest size that fits.
function layOutHand() {
  const hand = one("#hand");
  const cards = all("#hand > button");
  if (!cards.some((card) => card.id === raised)) raised = null;
  if (!cards.length) return;
  const room = { width: hand.clientWidth - 36, height: hand.clientHeight - 30 };
  let width = CARD.widest + 2;
  let rows, height;
  do {
    width -= 2;
    const shown = Math.max(CARD.leastShown, width * 0.56);
    rows = Math.ceil(cards.length / (1 + Math.floor((room.width - width) / shown)));
    height = width * CARD.ratio * (1 + (rows - 1) * CARD.rowShown);
  } while (height > room.height && width > CARD.narrowest);

  const inRow = Math.ceil(cards.length / rows);
  const step = Math.min(width * 0.92, (room.width - width) / Math.max(inRow - 1, 1));
  const top = 18 + Math.max(room.height - height, 0) / 2;
  hand.style.setProperty("--width", `${width}px`);
  hand.style.setProperty("--lift", `${rows > 1 ? 5 : 14}px`);
  hand.style.overflow = height > room.height + 12 ? "hidden auto" : "";
  cards.forEach((card, at) => {
    const row = Math.floor(at / inRow);
    const last = Math.min(inRow, cards.length - row * inRow) - 1;
    const x = ((at % inRow) - last / 2) * step;
    const bend = x / room.width;
    const y = top + row * width * CARD.ratio * CARD.rowShown + bend * bend * (rows > 1 ? 30 : 56);
    card.style.left = `${hand.clientWidth / 2 + x - width / 2}px`;
    card.style.top = `${y}px`;
    card.style.setProperty("--tilt", `${bend * (rows > 1 ? 9 : 17)}deg`);
    if (card.id === raised) card.setAttribute("aria-pressed", "true");
    else card.removeAttribute("aria-pressed");
  });
}

// Taps

function post(fields) {
  fetch(`${location.pathname}/tap`, { method: "POST", body: new URLSearchParams(fields) }).catch(
    () => (root.dataset.link = "lost"),
  );
}

function whatIsUnder(event) {
  const button = event.target.closest("button[value]");
  const { pointerType } = event;
  return button && { button, pointerType, tap: button.value, stamp: one("#frame").dataset.stamp };
}

function repeatsLastMove({ timeStamp, x, y }) {
  if (!lastMove || timeStamp - lastMove.timeStamp > DOUBLE_TAP.time) return false;
  return Math.hypot(x - lastMove.x, y - lastMove.y) < DOUBLE_TAP.distance;
}

function click(event) {
  (audio ??= new AudioContext()).resume();
  navigator.wakeLock?.request().catch(() => {}); // Only over HTTPS.
  const now = whatIsUnder(event);
  const { button, pointerType, tap, stamp } =
    (event.detail && pressed?.button === now?.button ? pressed : now) ?? {};
  const wasRaised = raised;
  raised = pressed = null;
  const isMove = button?.hasAttribute("data-move");
  const isCard = button?.parentNode.id === "hand";
  if (isCard) playedFrom = button.getBoundingClientRect();
  if (isCard && pointerType === "touch" && button.id !== wasRaised) {
    raised = button.id;
  } else if (button && !(isMove && repeatsLastMove(event))) {
    if (isMove) lastMove = event;
    post({ tap, stamp });
  }
  layOutHand();
}

function submit(event) {
  const form = event.target;
  if (!form.dataset.tap) return;
  event.preventDefault();
  post({ tap: `${form.dataset.tap} ${form.elements.text.value}` });
  form.reset();
}

function key(event) {
  if (event.key === "Escape") one("[data-escape]")?.click();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.target.matches("input")) return;
  const cards = all("#hand > button");
  cards.at((cards.indexOf(event.target) + step) % cards.length)?.focus();
}

if (one("#frame").dataset.stamp) {
  addEventListener("pointerdown", (event) => (pressed = whatIsUnder(event)));
  document.body.addEventListener("click", click);
  addEventListener("submit", submit);
  addEventListener("keydown", key);
  addEventListener("resize", layOutHand);
  for (const name of ["visibilitychange", "pageshow", "online"]) {
    addEventListener(name, () => document.hidden || request.abort("woken"));
  }
  layOutHand();
  poll();
} else {
  // A name that is sent twice would ask for the seat that it has just been given.
  let sentAt = -Infinity;
  addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < POLL_PATIENCE) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}
