// Small helpers for the document. Text goes in only as text nodes, so it can never become markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);
/** @param {string} id */
export const button = (id) => typed(id, HTMLButtonElement);
/** @param {string} id */
export const select = (id) => typed(id, HTMLSelectElement);
/** @param {string} id */
export const input = (id) => typed(id, HTMLInputElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => unknown} action
 * @param {...(Node | string)} children
 */
export function makeButton(className, action, ...children) {
  const element = make("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", reporting(action));
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", reporting(action));
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    void reporting(action)();
  });
}

/**
 * An error or a phrase as a sentence. The name of a cell keeps its small letter.
 * @param {unknown} error
 */
export function inWords(error) {
  const text = error instanceof Error ? error.message : String(error);
  return `${text.replace(/^(?!r\d)./, (first) => first.toUpperCase())}${text.endsWith(".") ? "" : "."}`;
}

/**
 * The action, with any failure shown to the player.
 * @param {() => unknown} action
 */
export const reporting = (action) => async () => {
  try {
    await action();
  } catch (error) {
    notify(inWords(error));
  }
};

/**
 * The action, with any failure shown in the element `id`, where it stays until the next try.
 * @param {string} id
 * @param {() => unknown} action
 */
export const reportingAt = (id, action) => async () => {
  byId(id).textContent = "";
  try {
    await action();
  } catch (error) {
    byId(id).textContent = inWords(error);
  }
};

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} details
 * @param {string} verb the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function agrees(question, details, verb) {
  const box = typed("question-dialog", HTMLDialogElement);
  byId("question").textContent = question;
  byId("question-details").textContent = details;
  byId("agree").textContent = verb;
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true }));
}

/**
 * A notice has a place of its own in each tab, so that it covers nothing.
 * @param {string} text
 */
export function notify(text) {
  const notices = byId(byId("game").hidden ? "draft-notices" : "notices");
  if ([...notices.children].some((notice) => notice.textContent === text)) return;
  const notice = make("p", "", text);
  notice.addEventListener("click", () => notice.remove());
  notices.append(notice);
  setTimeout(() => notice.remove(), 2500 + 70 * text.length);
}

/**
 * @param {string} id
 * @param {(string | [string | number, string])[]} choices each a text, or a value and its text
 */
export function offer(id, choices) {
  const option = (/** @type {typeof choices[number]} */ choice) =>
    typeof choice === "string" ? new Option(choice) : new Option(choice[1], String(choice[0]));
  select(id).replaceChildren(...choices.map(option));
}

/**
 * Leaves the text alone if it is the same, so that a screen reader does not say it again.
 * @param {HTMLElement} element
 * @param {...(Node | string)} children
 */
export function update(element, ...children) {
  if (make("div", "", ...children).innerHTML !== element.innerHTML) element.replaceChildren(...children);
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/**
 * Whether a key or a paste is meant for the board of a tab.
 * @param {Event & {key?: string, altKey?: boolean}} event
 * @param {string} tab
 */
export function isForBoard(event, tab) {
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox], [type=radio], [type=range]), textarea, select");
  const isSteering = event.key?.startsWith("Arrow") && event.target instanceof HTMLInputElement;
  return !isTyping && !isSteering && !event.altKey && !byId(tab).hidden && !document.querySelector("dialog[open]");
}
