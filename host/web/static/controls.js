// A seated phone's buttons. Each kind of ask with secrets has its own; the rest are made from their labels.

import { h } from "./dom.js";
import { LINKS, words } from "./parts.js";

const FACES = {
  true: ["T", "Tell a true story."],
  false: ["F", "Tell a false story."],
  star: ["★", "A star: it’s your choice."],
};

/** The roll. Every face has the same colours, so the glow of the screen tells nothing. */
export function die({ roll, truth }) {
  const [face, meaning] = FACES[roll];
  const locked = truth === null ? meaning : `Your story must be ${truth}.`;
  return h("div.die", h("span.card.face", { "aria-hidden": true }, h("span.secret", h("span", face))), h("p.secret", h("span", locked)));
}

/** One card as a row, with a badge before its words. */
export function row(spec, attributes, badge, card) {
  return h(`${spec}.card.story`, attributes, badge && h("span.badge", badge), h("span.words.secret", words(card)));
}

/** `phone` holds `answer(meaning)`, and `pick(numbers)`, which sets `picked` and draws again. */
export function controls(scene, phone) {
  const { kind, choices, queued } = scene.controls;
  if (!choices.length) return scene.me !== null && h("p.hint", "Nothing for you to tap just now.");
  const offered = (word) => choices.filter((choice) => choice.meaning.startsWith(word));
  const button = (choice, attributes = {}) =>
    h(`button.choice.${choice.tone}`, { "data-key": choice.meaning, onclick: () => phone.answer(choice.meaning), ...attributes }, choice.label);
  const [claims, build] = SPECIAL[kind] ?? [/$^/];
  const own = choices.some((choice) => claims.test(choice.meaning)) && build({ scene, phone, offered, button });
  const rest = choices.filter((choice) => !claims.test(choice.meaning));
  const main = rest.filter((choice) => choice.tone !== "minor");
  const title = queued ? "Calls wait their turn" : scene.prompt;
  return [
    own || (main.length > 0 && title !== scene.headline && h("h3", title)),
    group(main, button),
    group(rest.filter((choice) => choice.tone === "minor"), button),
  ];
}

function group(choices, button) {
  const long = choices.length > 3 || (choices.length > 2 && choices.some((choice) => choice.label.length > 9));
  const numbers = choices.every((choice) => choice.label.length < 3);
  return choices.length > 0 && h(`div.choices.${long ? "many" : ""}.${numbers ? "numbers" : ""}`, choices.map((choice) => button(choice)));
}

const toggled = (picked, number) => (picked.includes(number) ? picked.filter((n) => n !== number) : [...picked, number]);

function lay({ scene, phone, offered, button }) {
  const { picked } = phone;
  const cards = scene.fib.hand.map((card, index) => {
    const order = picked.indexOf(index + 1);
    const onclick = () => phone.pick(toggled(picked, index + 1).slice(0, 3));
    return row("button", { "data-key": `card ${index + 1}`, "aria-pressed": order >= 0, onclick }, LINKS[order] ?? "+", card);
  });
  const only = (ready) => ({ disabled: ready ? undefined : "" });
  const swap = { meaning: `swap ${picked[0]}`, label: picked.length === 1 ? "Swap this card" : "Pick one to swap", tone: "minor" };
  const missing = 3 - picked.length;
  const done = { meaning: `lay ${picked.join(" ")}`, label: missing ? `Pick ${missing} more` : "Lay them down", tone: "gold" };
  return [
    h("h3", "Tap three cards: first, BUT second, SO third"),
    cards,
    h("div.choices", offered("swap").length > 0 && button(swap, only(picked.length === 1)), button(done, only(!missing))),
  ];
}

function take({ scene, phone, button }) {
  const left = scene.fib.board.filter((slot) => !slot.accuser);
  const taken = left.filter((slot) => slot.card.fib || phone.picked.includes(slot.position)).map((slot) => slot.position);
  // A Fib can be tapped too, to no effect, so that fingers give nothing away.
  const cards = left.map(({ position, card }) => {
    const state = card.fib ? "Yours" : taken.includes(position) ? "Stolen" : "Steal?";
    const onclick = () => phone.pick(toggled(phone.picked, position));
    return row("button", { "data-key": `card ${position}`, onclick }, h("span.secret", h("span", state)), card);
  });
  const label = `Claim ${taken.length || "nothing"}`;
  return [h("h3", "Your Fibs are yours. Tap a real card to steal it."), cards, button({ meaning: ["take", ...taken].join(" "), label, tone: "gold" })];
}

function ask({ scene, phone, offered }) {
  const cards = offered("ask ").map(({ meaning }) =>
    h("button.card.story", { "data-key": meaning, onclick: () => phone.answer(meaning) }, scene.leg.questions[meaning.slice(4) - 1]),
  );
  return [h("h3", "Tap the question to ask"), cards];
}

// Two buttons and one tap, whatever the face. On a star they come in either order.
function lock({ scene, button }) {
  const { roll } = scene.leg;
  const sides = roll !== "star" ? [roll, roll] : Math.random() < 0.5 ? ["true", "false"] : ["false", "true"];
  const buttons = sides.map((side) => {
    const label = h("span.secret", h("span", side === "true" ? "Lock in true" : "Lock in false"));
    return button({ meaning: `lock ${side}`, label, tone: "plain" });
  });
  return [h("h3", "Keep it to yourself, and lock it in"), h("div.choices.calls", buttons)];
}

function bet({ scene, offered, button }) {
  const bets = offered("bet ");
  const buttons = bets.map((choice) => button(choice, { "aria-pressed": choice.meaning === scene.leg.bet }));
  const title = scene.leg.bet ? "Your bet is in. You can still change it." : "Place your secret bet";
  return [h("h3", title), h("div.choices.bets", { "--rows": bets.length / 2 }, buttons)];
}

// Every button keeps its place, so that a late thumb cannot land on a different call.
function call({ scene, offered, button }) {
  const spent = (tone, label) => button({ meaning: label, tone, label }, { disabled: "" });
  const fibs = [1, 2, 3].map((card) => {
    const [choice] = offered(`fib ${card}`);
    if (!choice) return spent("red", "Called");
    return button({ ...choice, label: ["Fib! ", h("br"), `Card ${card}`] });
  });
  const [pass] = offered("pass");
  return [
    h("h3", scene.controls.queued ? "Calls wait their turn" : "Was any of it made up?"),
    h("div.choices.calls", fibs),
    h("div.choices", pass ? button(pass) : spent("green", "Passed")),
  ];
}

// For each kind: the meanings that it draws itself, and how.
const SPECIAL = {
  lay: [/^(lay|swap) /, lay],
  take: [/^take/, take],
  question: [/^ask \d/, ask],
  die: [/^lock /, lock],
  bet: [/^bet /, bet],
  call: [/^(fib |pass)/, call],
};
