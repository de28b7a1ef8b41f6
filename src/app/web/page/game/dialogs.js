// New games, saves, statistics, options and help.

import { agrees, byId, input, inWords, make, makeButton, offer, onClick, onSubmit, reporting, select, typed } from "../dom.js";
import { call } from "../server.js";
import { puzzleOf } from "../draft.js";
import { draftOfLink, hasLink } from "../link.js";
import { act, current, play, request } from "./game.js";
import { wholeKey } from "./hint.js";

/** @typedef {{sizes: number[], variants: string[], levels: string[], how_to_play: string}} Choices */
/** @typedef {{name: string, summary: string, saved_at: number, would_be_replaced: boolean}} Save */
/** @typedef {{saves: Save[], columns: string[], rows: string[][]}} Records */

/** @param {string} name */
const dialog = (name) => typed(`${name}-dialog`, HTMLDialogElement);
/** @type {() => Promise<Records>} */
const records = () => call("game/records");

/**
 * @param {string} name
 * @param {string} text
 */
const say = (name, text) => dialog(name).querySelector(".problem")?.replaceChildren(text);

/**
 * @param {string} name
 * @param {() => unknown} [fill]
 */
function opens(name, fill) {
  onClick(`open-${name}`, async () => {
    say(name, "");
    await fill?.();
    dialog(name).showModal();
  });
}

/**
 * Keeps the dialog open until a game has started. Closing it gives up the search. It says whether one did start.
 * @param {string} name
 * @param {string} route
 * @param {() => unknown} makeBody
 */
async function start(name, route, makeBody) {
  const box = dialog(name);
  const stop = new AbortController();
  if (box.classList.contains("busy")) return false;
  box.addEventListener("close", () => stop.abort(), { once: true });
  box.classList.add("busy");
  say(name, "Finding a puzzle…");
  try {
    const body = await makeBody();
    await request(route, () => body, stop.signal);
    box.close();
    return true;
  } catch (error) {
    say(name, inWords(error));
    return false;
  } finally {
    box.classList.remove("busy");
  }
}

/** A chosen file is tried once. After that, or once the player types, the text counts. */
async function startOwn() {
  const file = input("own-file").files?.[0];
  const { value: text } = typed("own-text", HTMLTextAreaElement);
  const puzzles = async () => file ?? new Blob([hasLink(text) ? JSON.stringify(await puzzleOf(await draftOfLink(text))) : text]);
  if (await start("own", `own/${select("own-variant").value}`, puzzles)) select("own-variant").selectedIndex = 0;
  else if (file && !dialog("own").classList.contains("busy")) dialog("own").querySelector(".problem")?.prepend(`${file.name}: `);
  input("own-file").value = "";
}

/** @param {Save} save */
function describe({ summary, saved_at: seconds }) {
  const date = new Date(1000 * seconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${summary}. Saved ${date}`;
}

async function save() {
  const name = input("save-name").value.trim();
  const old = (await records()).saves.find((other) => other.name === name && other.would_be_replaced);
  if (!old || (await agrees(`Replace the unfinished save “${name}”?`, describe(old), "Replace"))) await changeSaves({ save: name });
}

/** @param {object} action */
async function changeSaves(action) {
  try {
    await act(action);
    if (!("delete" in action)) dialog("saves").close();
  } catch (error) {
    say("saves", inWords(error));
  }
  await listSaves();
}

async function listSaves() {
  const item = (/** @type {Save} */ saved) => {
    const { name } = saved;
    const remove = makeButton("quiet", async () => (await agrees(`Delete “${name}”?`, describe(saved), "Delete")) && changeSaves({ delete: name }), "Delete");
    const words = make("div", "", make("b", "", name), make("p", "muted", describe(saved)));
    return make("li", "row", words, remove, makeButton("", () => changeSaves({ load: name }), "Load"));
  };
  byId("saves").replaceChildren(...(await records()).saves.map(item));
}

async function listStatistics() {
  const { columns, rows } = await records();
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) => make("tr", "", ...texts.map((text) => make(tag, "", text)));
  byId("statistics").replaceChildren(row("th", columns), ...rows.map((texts) => row("td", texts)));
}

function listOptions() {
  const switches = (current.state?.options ?? []).map(({ name, label, on }) => {
    const box = Object.assign(make("input", ""), { type: "checkbox", checked: on });
    box.addEventListener("change", reporting(() => act({ option: { name, on: box.checked } })));
    return make("label", "switch", box, label);
  });
  byId("options").replaceChildren(...switches);
}

/** @param {Choices} choices */
export function startDialogs({ sizes, variants, levels, how_to_play: howToPlay }) {
  offer("new-size", sizes.map((size) => [size, `${size}×${size}`]));
  offer("new-level", levels.map((name, index) => [index + 1, name]));
  offer("new-variant", variants);
  offer("own-variant", variants);
  byId("how-to-play").replaceChildren(...howToPlay.split("\n\n").map((paragraph) => make("p", "", paragraph)));
  byId("help-key").append(...wholeKey());

  opens("new", () => {
    for (const [name, value] of Object.entries(current.state?.wish ?? {})) select(`new-${name}`).value = String(value);
  });
  opens("own", () => (input("own-file").value = ""));
  opens("saves", listSaves);
  opens("statistics", listStatistics);
  opens("options", listOptions);
  opens("help");
  onClick("open-reveal", async () => (await agrees("Show the answer?", "That ends the game with no score.", "Show it")) && play("reveal"));

  onSubmit("new-form", () => {
    const [size, level] = [Number(select("new-size").value), Number(select("new-level").value)];
    return start("new", "new", () => ({ size, level, variant: select("new-variant").value }));
  });
  onSubmit("own-form", startOwn);
  byId("own-text").addEventListener("input", () => (input("own-file").value = ""));
  onSubmit("save-form", save);
}
