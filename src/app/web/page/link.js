// A draft as an address. All of it is in the fragment, as deflated JSON in base64url.

import { emptyDraft, FORMAT } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */

const LINK = /#workbench\/(\d+)\/(\S*)/;

/** @type {(bytes: BlobPart, stream: CompressionStream) => Response} */
const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

/** @param {Draft} draft */
export async function linkTo(draft) {
  const bytes = new Uint8Array(await through(JSON.stringify(draft), new CompressionStream("deflate")).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}/#workbench/${FORMAT}/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @type {(text: string) => boolean} */
export const hasLink = (text) => LINK.test(text);

/**
 * The program has yet to check what is inside its keys.
 * @param {string} text
 * @returns {Promise<Draft>}
 */
export async function draftOfLink(text) {
  const [, format, data = ""] = LINK.exec(text) ?? [];
  if (Number(format) > FORMAT) throw new Error(`the link is in format ${format}, and this release reads up to format ${FORMAT}`);
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    /** @type {Draft} */
    const draft = { ...emptyDraft({}), ...(await through(bytes, new DecompressionStream("deflate")).json()) };
    if (draft.rules.some((rule) => typeof rule.type !== "string")) throw new Error("a rule has no type");
    return draft;
  } catch (cause) {
    throw new Error("the link is damaged: it may have been cut short", { cause });
  }
}
