// One run of each backend on the puzzle, with the times on a logarithmic axis.

import { button, byId, inWords, make } from "../dom.js";
import { draft } from "./bench.js";
import { puzzleOf } from "../draft.js";

/** @typedef {{status: string, seconds: number, reason: string | null}} Lap */
/** @typedef {{backend: string, lap?: Lap}} Lane */

/** The labels of the axis, which runs from a tenth of a microsecond to ten seconds, by their powers of ten. */
const TICKS = new Map([[-6, "1 µs"], [-3, "1 ms"], [0, "1 s"]]);
const [LEAST_POWER, GREATEST_POWER] = [-7, 1];

/** @type {(power: number) => string} */
const shareOfAxis = (power) => `${Math.max(1, Math.min(100, (100 * (power - LEAST_POWER)) / (GREATEST_POWER - LEAST_POWER)))}%`;
/** @type {(lane: Lane) => number} */
const timeOf = ({ lap }) => (lap?.status === "solved" || lap?.status === "unsolvable" ? lap.seconds : Infinity);

/** @param {number} seconds */
function brief(seconds) {
  /** @type {[number, string]} */
  const [scale, unit] = seconds < 1e-3 ? [1e6, "µs"] : seconds < 1 ? [1e3, "ms"] : [1, "s"];
  return `${Number((seconds * scale).toPrecision(3))} ${unit}`;
}

/** @param {Lane} lane */
function row(lane) {
  const [{ backend, lap }, seconds] = [lane, timeOf(lane)];
  if (seconds === Infinity) {
    const verdict = lap?.status === "unsupported" ? "It cannot take this puzzle" : "No answer";
    const words = lap ? inWords(`${verdict}: ${lap.reason ?? "it gave up"}`) : "Waiting…";
    return make("tr", "", make("th", "", backend), Object.assign(make("td", "muted", words), { colSpan: 2 }));
  }
  const bar = make("div", "bar");
  bar.style.width = shareOfAxis(Math.log10(seconds));
  return make("tr", "", make("th", "", backend), make("td", "track", bar), make("td", "time", brief(seconds), lap?.status === "solved" ? "" : ", no solution"));
}

function axis() {
  const labels = [...TICKS].map(([power, text]) => {
    const label = make("span", "", text);
    label.style.left = shareOfAxis(power);
    return label;
  });
  return make("tr", "", make("td", ""), make("td", "axis", ...labels, make("small", "", "log scale: each line is ten times")), make("td", ""));
}

/** @param {Lane[]} lanes */
function show(lanes) {
  const ordered = lanes.toSorted((a, b) => timeOf(a) - timeOf(b) || 0);
  byId("lanes").replaceChildren(axis(), ...ordered.map(row));
}

/**
 * The backends run one at a time, and after the analysis, so that nothing slows them.
 * @param {string[]} backends
 * @param {import("./analysis.js").Analysis} analysis
 */
export async function race(backends, analysis) {
  await puzzleOf(draft.now);
  /** @type {Lane[]} */
  const lanes = backends.map((backend) => ({ backend }));
  button("race").disabled = true;
  try {
    show(lanes);
    await analysis.done;
    for (const lane of lanes) {
      lane.lap = await analysis.ask({ race: lane.backend });
      show(lanes);
    }
  } catch (error) {
    byId("lanes").replaceChildren();
    throw analysis.signal.aborted ? new Error("the race was stopped, as the puzzle changed") : error;
  } finally {
    button("race").disabled = false;
  }
}
