// The Play tab: it sends moves, and shows the view that comes back.

import { Board } from "../board.js";
import { button, byId, inWords, isForBoard, make, makeButton, notify, onClick, reporting, update } from "../dom.js";
import { nameOf } from "../places.js";
import { call } from "../server.js";
import { HintDisplay } from "./hint.js";

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string | null} title
 * @property {string} rules
 * @property {"playing" | "paused" | "won" | "revealed"} phase
 * @property {number} seconds
 * @property {number | null} mistakes
 * @property {number} hints
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {{value: number, given: boolean, marks: number[], duplicate: boolean, wrong: boolean}[]} cells
 * @property {string[]} broken
 * @property {string | null} message
 * @property {import("./hint.js").Hint | null} hint
 */
/** @typedef {import("../board.js").Picture & {peers: number[][], notes: string[][], puzzle: {excluded?: object}}} Layout */
/**
 * @typedef {object} State
 * @property {View | null} view
 * @property {Layout | null} board
 * @property {string | null} heading
 * @property {string | null} verdict
 * @property {string | null} refusal
 * @property {string[]} notices
 * @property {{name: string, label: string, on: boolean}[]} options
 * @property {{size: number, variant: string, level: number}} wish
 */

const HEARTBEAT = 1000;
const HINT_LABELS = ["Hint", "More", "More", "Apply"];
/** @type {Record<string, string>} */
const SHORTCUTS = {
  m: "marking", u: "undo", r: "redo", h: "hint", s: "step", k: "check", p: "pause", n: "open-new", z: "zoom",
  "[": "walk-back", "]": "walk-on", "?": "open-help",
};

/** @type {{state?: State, layout?: Layout}} */
export const current = {};
const board = new Board(byId("board"), byId("zoom"), showCells);
const hintDisplay = new HintDisplay(board, showCells);
let isMarking = false;
/** Requests go one at a time, so that fast typing keeps its order. */
let queue = Promise.resolve();

/**
 * @param {string} route
 * @param {() => unknown} body
 * @param {AbortSignal} [signal]
 */
export function request(route, body, signal) {
  const done = queue.then(async () => {
    /** @type {State} */
    const state = await call(`game/${route}`, body(), signal);
    show(state);
    if (state.refusal) throw new Error(state.refusal);
  });
  queue = done.catch(() => undefined);
  return done;
}

/** @param {unknown} action */
export function act(action) {
  const seen = current.state?.view?.id;
  return request("act", () => ({ seen, action }));
}

/**
 * @param {string} move
 * @param {object} [details]
 */
export const play = (move, details) => act({ play: { move, ...details } });

/** @param {string} name */
const isOn = (name) => current.state?.options.some((option) => option.name === name && option.on) ?? false;

/**
 * What writes in the cell that has the cursor now.
 * @param {boolean} isMark
 * @returns {import("../typing.js").Write}
 */
function writer(isMark) {
  const cell = nameOf(board.place);
  const write = (/** @type {number | null} */ value) =>
    value === null ? play("erase", { cell }) : play(isMark ? "mark" : "enter", { cell, value: board.shape.values.indexOf(value) + 1 });
  return (value) => reporting(() => write(value))();
}

/** @param {Layout} layout */
function lay(layout) {
  current.layout = layout;
  board.lay(layout);
  const { values } = layout.shape;
  byId("pad").replaceChildren(...values.map((value) => makeButton("", () => writer(isMarking)(value), String(value))));
  byId("pad").style.setProperty("--across", String(Math.ceil(Math.sqrt(values.length))));
  byId("pad").style.setProperty("--in-a-row", String(values.length > 9 ? Math.ceil(values.length / 2) : values.length));
}

/** @param {State} state */
function show(state) {
  const picture = (/** @type {State | undefined} */ of) => JSON.stringify([{ ...of?.view, seconds: 0 }, of?.options]);
  const hasChanged = picture(state) !== picture(current.state);
  current.state = state;
  state.notices.forEach(notify);
  if (state.board) lay(state.board);
  const { view } = state;
  if (!view) return;
  const minutes = Math.floor(view.seconds / 60);
  byId("clock").textContent = isOn("show-clock") ? `${minutes}:${String(view.seconds % 60).padStart(2, "0")}` : "";
  if (!hasChanged) return;
  byId("heading").textContent = (state.heading ?? "").replace(/(\d)x(\d)/, "$1×$2");
  byId("rules").textContent = `${view.title === null ? "" : `${view.title}. `}${view.rules}`;
  const tally = [view.mistakes === null ? "" : `Mistakes ${view.mistakes}`, view.hints ? `Hints ${view.hints}` : ""];
  byId("tally").textContent = tally.filter(Boolean).join(" · ");
  showControls(view);
  hintDisplay.take(view.hint);
  showCells();
  const said = { verdict: state.verdict, message: view.message, broken: view.broken[0] && inWords(view.broken[0]) };
  update(byId("advice"), ...Object.entries(said).flatMap(([kind, text]) => (text ? make("p", kind, text) : [])));
}

/** @param {View} view */
function showControls(view) {
  const [isPlaying, isPaused] = [view.phase === "playing", view.phase === "paused"];
  for (const control of document.querySelectorAll("#pad button, #game .tools button, #restart, #open-reveal")) {
    control.toggleAttribute("disabled", !isPlaying);
  }
  button("undo").disabled = !view.can_undo;
  button("redo").disabled = !view.can_redo;
  button("to-workbench").disabled = isPaused;
  button("pause").disabled = !isPlaying && !isPaused;
  button("pause").textContent = isPaused ? "Resume" : "Pause";
  button("hint").textContent = HINT_LABELS[view.hint?.stage ?? 0] ?? "";
  byId("curtain").hidden = !isPaused;
  board.frame.hidden = isPaused;
  board.element.classList.toggle("won", view.phase === "won");
  [...byId("pad").children].forEach((key, slot) => {
    key.classList.toggle("spent", board.shape.is_ordinary && view.cells.filter((cell) => cell.value === slot + 1).length >= board.side);
  });
}

function showCells() {
  const view = current.state?.view;
  if (!view) return;
  const { cells, hint } = view;
  const highlights = isOn("highlight") && view.phase === "playing" && !hint;
  const chosen = (highlights && cells[board.cursor]?.value) || -1;
  const peers = (highlights && current.layout?.peers[board.cursor]) || [];
  const { marksByCell, figures, rolesOf } = hintDisplay.show();
  board.show((name, index) => {
    const { value = 0, given = false, duplicate = false, wrong = false, marks: pencilled = [] } = cells[index] ?? {};
    const plain = name in (current.layout?.puzzle.excluded ?? {}) ? "clue" : "";
    const marks = new Map(pencilled.map((mark) => [mark, mark === chosen ? "alike" : plain]));
    marksByCell.get(name)?.forEach((look, mark) => marks.set(mark, look));
    const [peer, alike, focus] = [peers.includes(index), value === chosen, hint?.focus.includes(name) ?? false];
    const is = { given, duplicate, peer, alike, focus, wrong: wrong || marks.get(value) === "elimination" };
    return { value, marks, is, notes: [...rolesOf(name), ...(current.layout?.notes[index] ?? [])] };
  }, figures);
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (!isForBoard(event, "game")) return;
  const key = event.key.toLowerCase();
  const isPlaying = current.state?.view?.phase === "playing";
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    board.typing.finish();
    button(key === "z" && !event.shiftKey ? "undo" : "redo").click();
  } else if (key in SHORTCUTS) {
    board.typing.finish();
    button(SHORTCUTS[key] ?? "").click();
  } else if (!isPlaying || !(board.typing.press(event, board.shape.values, writer(isMarking !== event.shiftKey)) || board.steer(event))) {
    return;
  }
  event.preventDefault();
}

export async function startGame() {
  for (const move of ["undo", "redo", "hint", "step", "check", "fill-marks", "restart", "resume"]) {
    onClick(move, () => play(move));
  }
  onClick("pause", () => play(current.state?.view?.phase === "paused" ? "resume" : "pause"));
  onClick("erase", () => writer(false)(null));
  onClick("marking", () => {
    isMarking = !isMarking;
    button("marking").ariaPressed = String(isMarking);
    byId("pad").classList.toggle("marking", isMarking);
  });
  document.addEventListener("keydown", press);
  const beat = async () => {
    if (!document.hidden && !byId("game").hidden) await reporting(() => act("tick"))();
    setTimeout(beat, HEARTBEAT);
  };
  setTimeout(beat, HEARTBEAT);
  await act("tick");
  if (!current.state?.view) await request("new", () => current.state?.wish);
}
