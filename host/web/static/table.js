// The table screen. It only watches.

import { byId, draw, h } from "./dom.js";
import { connect } from "./link.js";
import * as parts from "./parts.js";

const MOMENT_MS = 5000;
const GAMES = { fib: "Fib", leg: "Leg" };

let invite = null;
let scene = null;
let fading = null;

function podium(seats) {
  const best = Math.max(1, ...seats.map((seat) => seat.score));
  const bars = seats.map((seat) =>
    h(`li.${parts.hue(seat)}`, h("bdi.name", seat.name), h("span.bar", { "--share": seat.score / best }, seat.score)),
  );
  const confetti = Array.from({ length: 32 }, (_, index) => {
    const piece = h(`i.hue-${index % 8}`);
    Object.assign(piece.style, { left: `${Math.random() * 100}%`, animationDelay: `${Math.random() * 3}s` });
    return piece;
  });
  return [h("ol.podium", { "aria-hidden": true }, bars), h("div.confetti", confetti)];
}

function stage(joining) {
  if (joining) return parts.invitation(invite);
  if (scene.over) return podium(scene.seats);
  if (scene.fib) return parts.board(scene.fib);
  const faceDown = !scene.leg.question && h("div.card.back.mystery", { "aria-hidden": true }, h("span.number", "?"));
  return [faceDown, parts.question(scene.leg)];
}

function showMoment(first) {
  const changed = draw("recap", scene.moment, () => scene.moment && parts.reveal(scene.moment));
  if (!changed || first) return;
  clearTimeout(fading);
  draw("moment", scene.moment, () => scene.moment && parts.reveal(scene.moment));
  fading = setTimeout(() => draw("moment", null, () => null), MOMENT_MS);
}

function show(first) {
  const { game, seats } = scene;
  const joining = !game || scene.kind === "phones";
  const phrases = [...scene.phrases, "host, help"];
  byId("round").textContent = game ? `${GAMES[game.name]} · Round ${game.round} · First to ${game.target}` : "";
  byId("scores").className = seats.length > 8 ? "crowd throng" : seats.length > 5 ? "crowd" : "";
  parts.showHeadline(scene);
  parts.showScores(seats);
  parts.showCaptions(scene.captions);
  draw("stage", joining ? invite : scene.over ? seats.map((s) => [s.name, s.score]) : [scene.fib, scene.leg], () => stage(joining));
  draw("invite", [joining, invite], () => !joining && parts.invitation(invite));
  draw("phrases", phrases, () =>
    h("ul", { "aria-label": "What you can say" }, h("li.who", "Say"), phrases.map((words) => h("li", words))),
  );
  showMoment(first);
}

connect("talltale-table", {
  invite(message) {
    invite = message;
    if (scene) show(false);
  },
  scene(message) {
    const first = scene === null;
    scene = message;
    show(first);
  },
  timer: parts.showTimer,
});
