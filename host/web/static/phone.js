// A player's phone: taking a seat, then that seat's secrets and choices.

import { controls, die, row } from "./controls.js";
import { announce, byId, draw, h } from "./dom.js";
import { connect } from "./link.js";
import * as parts from "./parts.js";

const DOUBLE_TAP_MS = 300; // the second half of one must not land on the next question
const NOTE_MS = 8000;

let scene = null;
let clearing = null;
let typedName = "";

const phone = {
  picked: [],
  pick(numbers) {
    phone.picked = numbers;
    showControls();
  },
  answer(meaning) {
    request({ type: "answer", ask: scene.controls.ask, meaning });
  },
};

function request(message) {
  note("");
  send(message);
  byId("controls").classList.add("settling");
  setTimeout(() => byId("controls").classList.remove("settling"), DOUBLE_TAP_MS);
}

function note(text) {
  clearTimeout(clearing);
  byId("note").textContent = text;
  clearing = setTimeout(() => (byId("note").textContent = ""), NOTE_MS);
}

function nameForm() {
  const oninput = () => (typedName = input.value);
  const input = h("input", { id: "name", "data-key": "name", maxlength: 24, required: "", autocomplete: "given-name", value: typedName, oninput });
  const onsubmit = (event) => {
    event.preventDefault();
    request({ type: "name", name: input.value });
  };
  const [label, action] = scene.me === null ? ["Your first name", "Deal me in"] : ["Someone with no phone?", "Add them"];
  return h("form.stack", { onsubmit }, h("label.hint", { for: "name" }, label), input, h(`button.choice.${scene.me === null ? "gold" : "minor"}`, action));
}

function seatPicker() {
  const button = (seat, tone, label) => {
    const onclick = () => request({ type: "sit", seat: seat.id, name: seat.name });
    return h(`button.choice.${tone}`, { "data-key": `seat ${seat.id}`, onclick }, label);
  };
  const free = scene.seats.filter((seat) => !seat.phone).map((seat) => button(seat, "gold", `I’m ${seat.name}`));
  const held = scene.seats.filter((seat) => seat.phone).map((seat) => button(seat, "minor", `Move ${seat.name} here`));
  const newcomer = scene.commands.some((command) => command.meaning === "arrive") && !scene.naming;
  return [
    free.length > 0 && [h("h3", "Take your seat"), h("div.choices.many", free)],
    held.length > 0 && [h("h3", "Changed phones?"), h("div.choices.many", held)],
    newcomer && h("button.choice.minor", { onclick: () => command("arrive") }, "I’m new: add me"),
  ];
}

const command = (meaning) => request({ type: "answer", ask: scene.ask, meaning });

function showControls() {
  const { ask, ...offer } = scene.controls;
  const seated = scene.me !== null;
  const seats = seated ? null : [scene.seats.map((seat) => [seat.id, seat.name, seat.phone]), scene.commands];
  draw("controls", [offer, scene.prompt, scene.me, seats, scene.naming, scene.fib, scene.leg, phone.picked], () => [
    scene.naming && (!seated || scene.kind === "names") && nameForm(),
    !seated && seatPicker(),
    controls(scene, phone),
  ]);
}

function stage() {
  const { fib, leg, controls: { kind, choices } } = scene;
  if (leg) return [parts.question(leg), leg.roll && die(leg)];
  if (!fib || (["lay", "take"].includes(kind) && choices.length)) return null;
  if (!fib.board.some((slot) => slot.card && !slot.accuser)) return parts.board(fib);
  return fib.board.map((slot, index) =>
    row("div", {}, slot.accuser ? `${parts.LINKS[index]} (called)` : parts.LINKS[index], slot.card),
  );
}

function hand() {
  const { fib, controls: { kind, choices } } = scene;
  const busy = ["lay", "take"].includes(kind) && choices.length;
  return fib?.hand.length > 0 && !busy && [h("h3", "Your hand"), fib.hand.map((card) => row("div", {}, null, card))];
}

function menu() {
  const item = (label, act) => {
    const onclick = () => {
      byId("menu").close();
      act();
    };
    return h("button.choice.minor", { "data-key": label, onclick }, label);
  };
  const items = scene.commands.map(({ label, meaning }) => item(label, () => command(meaning)));
  return scene.me !== null && h("div.choices.many", items, item("Give up my seat", () => request({ type: "stand" })));
}

function show(next) {
  const last = scene;
  scene = next;
  const me = scene.seats.find((seat) => seat.id === scene.me);
  const cards = (any) => JSON.stringify([any?.me, any?.game, any?.fib]);
  if (cards(last) !== cards(scene)) phone.picked = [];
  if (scene.seats.length > (last?.seats.length ?? 0) && scene.seats.some((seat) => seat.name === typedName.trim())) {
    typedName = "";
    if (byId("name")) byId("name").value = "";
  }
  if (me && last?.me === null) note("");
  if (me?.awaited && !last?.seats.find((seat) => seat.id === me.id)?.awaited) {
    announce(`Over to you, ${me.name}.`);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  }
  byId("me").textContent = me?.name ?? "Tall Tale";
  byId("me").className = me ? parts.hue(me) : "";
  byId("cover").hidden = !(me && (scene.leg || scene.fib?.dealt));
  parts.showHeadline(scene);
  parts.showScores(scene.seats);
  parts.showCaptions(scene.captions);
  const picking = scene.controls.choices.length > 0 && scene.controls.kind;
  byId("recap").classList.toggle("busy", ["lay", "take", "call"].includes(picking));
  draw("recap", scene.moment, () => scene.moment && parts.reveal(scene.moment));
  draw("stage", [scene.fib, scene.leg, picking], stage);
  draw("hand", [scene.fib?.hand, picking], hand);
  draw("commands", [scene.commands, scene.me], menu);
  showControls();
}

byId("more").onclick = () => byId("menu").showModal();
byId("cover").onclick = () => byId("cover").setAttribute("aria-pressed", document.body.classList.toggle("covered"));

const send = connect("talltale-phone", {
  scene: show,
  invite: (invite) => draw("invite", invite, () => parts.invitation(invite)),
  timer: parts.showTimer,
  note: ({ text }) => note(text),
});
