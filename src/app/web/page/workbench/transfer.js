// Puzzles into the workbench and out of it: pasted text, a variant, links, files, a trace and the game.

import { byId, input, inWords, isForBoard, make, offer, onClick, onSubmit, reportingAt, select, typed } from "../dom.js";
import { current, request } from "../game/game.js";
import { call, send } from "../server.js";
import { adopt, draft, events, freshDrawing } from "./bench.js";
import { puzzleOf, square } from "../draft.js";
import { draftOfLink, hasLink, linkTo } from "../link.js";
import { chosenScheme } from "./schemes.js";

/** @typedef {import("../draft.js").Draft} Draft */
/** @typedef {{name: string, description: string, board: import("../draft.js").BoardKeys | null}} Variant */

const CLASSIC = "classic";
/** @type {Record<string, string>} */
const EXTENSIONS = { fpuzzles: "json", line: "txt", grid: "txt", pencilmarks: "txt", solo: "txt", sudokupad: "txt", sudokuwiki: "txt", "fpuzzles-link": "txt" };

const pasteBox = () => typed("paste", HTMLTextAreaElement);
/** @type {Variant[]} */
let variants = [];
/** Only the latest text counts, whichever is read first. */
let reading = new AbortController();
let boardWithoutVariant = square(9);

/** @param {string | undefined} variant */
const boardOf = (variant) => variants.find(({ name }) => name === variant)?.board;
const isBlank = () => !Object.keys({ ...draft.now.givens, ...draft.now.excluded }).length && !draft.now.rules.length;

/**
 * @param {string} text
 * @param {string | undefined} variant
 */
async function read(text, variant) {
  reading.abort();
  const { signal } = (reading = new AbortController());
  // The reader must know a variant that has a board of its own. Any other stays apart, so that it can be taken off again.
  const hasBoard = Boolean(boardOf(variant));
  try {
    if (hasLink(text)) return await adopt(await draftOfLink(text));
    /** @type {{draft: Draft, notices: string[]}} */
    const { draft: fresh, notices } = await call("workbench/read", { text, variant: hasBoard ? variant : CLASSIC }, signal);
    draft.replace({ ...fresh, variant: hasBoard ? undefined : variant });
    byId("paste-notes").textContent = notices.map(inWords).join(" ");
  } catch (cause) {
    if (!signal.aborted) throw new Error(`${inWords(cause)} The board is unchanged`, { cause });
  }
}

/** A variant that was chosen for a blank draft is meant for the puzzle that comes next. Any other goes with its puzzle. */
const readBox = reportingAt("paste-problem", () => read(pasteBox().value, isBlank() ? draft.now.variant : undefined));

/** @param {ClipboardEvent} event */
function paste(event) {
  const isOnPage = event.target === pasteBox() || isForBoard(event, "workbench");
  if (!isOnPage || !event.clipboardData) return;
  event.preventDefault();
  pasteBox().value = event.clipboardData.getData("text/plain");
  void readBox();
}

/** A variant with a board of its own gives that to a blank draft, for as long as it is chosen. */
function changeVariant() {
  const { value } = select("draft-variant");
  const variant = value === CLASSIC ? undefined : value;
  if (!boardOf(draft.now.variant)) boardWithoutVariant = draft.now.board;
  // If the text in the box was refused, that board may be what it lacked.
  if (boardOf(variant) && byId("paste-problem").textContent) void reportingAt("paste-problem", () => read(pasteBox().value, variant))();
  else draft.change({ variant, ...(isBlank() && !draft.now.regions && !draft.now.boxes ? { board: boardOf(variant) ?? boardWithoutVariant } : {}) });
}

export function showVariant() {
  const [{ variant = CLASSIC }, problem] = [draft.now, freshDrawing()?.problems.variant];
  select("draft-variant").value = variant;
  byId("variant-problem").textContent = problem ? inWords(problem) : "";
  byId("variant-meaning").textContent = variants.find(({ name }) => name === variant)?.description ?? "";
}

/** Opens the link in the address, and takes it out, so that a reload keeps the changes that follow. */
export async function openLink() {
  const { hash } = location;
  history.replaceState(null, "", "#workbench");
  await reportingAt("paste-problem", () => read(hash, undefined))();
  if (byId("paste-problem").textContent) byId("paste-problem").scrollIntoView({ block: "nearest" });
}

async function copyLink() {
  const box = Object.assign(input("link"), { value: await linkTo(draft.now), hidden: false });
  box.select();
  await navigator.clipboard.writeText(box.value).catch(() => {
    throw new Error("the browser would not copy the link: copy it from the box");
  });
}

async function download() {
  const [to = "", paper] = select("export-format").value.split(", ");
  const href = URL.createObjectURL(await (await send("workbench/export", { puzzle: await puzzleOf(draft.now), to, paper })).blob());
  Object.assign(make("a", ""), { href, download: `puzzle.${EXTENSIONS[to] ?? to}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function trace() {
  /** @type {{address: string, summary: string}} */
  const { address, summary } = await call("workbench/trace", { puzzle: await puzzleOf(draft.now), scheme: chosenScheme.name });
  // The link stays, in case the browser blocks the new tab.
  const link = Object.assign(make("a", "", "Open the trace"), { href: address, target: "_blank" });
  byId("trace-result").replaceChildren(link, `: ${summary}.`);
  link.click();
}

async function play() {
  const puzzle = await puzzleOf(draft.now);
  await request("own/classic", () => new Blob([JSON.stringify(puzzle)]));
  location.hash = "game";
}

/** What was said of one draft is not true of the next. */
function forgetResults() {
  input("link").hidden = true;
  for (const id of ["paste-notes", "paste-problem", "trace-result", "export-problem", "search-problem", "lanes"]) byId(id).replaceChildren();
}

/**
 * @param {string[]} formats
 * @param {Variant[]} builtIn
 */
export function startTransfer(formats, builtIn) {
  variants = builtIn;
  offer("draft-variant", [CLASSIC, ...variants.map(({ name }) => name)]);
  offer("export-format", formats.flatMap((format) => (format === "pdf" ? ["pdf, A4", "pdf, Letter"] : format)));
  events.addEventListener("draft", forgetResults);
  document.addEventListener("paste", paste);
  select("draft-variant").addEventListener("change", changeVariant);
  onSubmit("paste-form", readBox);
  onClick("trace", reportingAt("search-problem", trace));
  for (const [id, action] of Object.entries({ "copy-link": copyLink, export: download, "play-draft": play })) onClick(id, reportingAt("export-problem", action));
  onClick("print", () => print());
  onClick("to-workbench", async () => {
    await read(JSON.stringify(current.layout?.puzzle), undefined);
    location.hash = "workbench";
  });
}
