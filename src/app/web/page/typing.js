// Values from the keyboard. One above 9 is typed as its digits, or as a letter: A is 10.

/** How long a digit waits for a second, in milliseconds. */
const PATIENCE = 900;

/** @typedef {(value: number | null) => unknown} Write takes a value, or null to erase */

/** @param {KeyboardEvent} event */
function digitOf({ code, key }) {
  // Shift changes a digit's key and not its code. On the number pad, the key tells a digit from an arrow.
  return /^Digit(\d)$/.exec(code)?.[1] ?? /^\d$/.exec(key)?.[0];
}

export class Typing {
  /** @type {{digits: string, finish: () => void, timer: number} | undefined} */
  #waiting;

  /** @param {(digits: string) => void} show is told of the digits that wait for another */
  constructor(show) {
    this.show = show;
  }

  /**
   * Says whether the key was for a value.
   * @param {KeyboardEvent} event
   * @param {number[]} values
   * @param {Write} write
   */
  press(event, values, write) {
    const digit = digitOf(event);
    const longer = Number(`${this.#waiting?.digits}${digit}`);
    if (values.includes(longer)) {
      this.#forget();
      write(longer);
      return true;
    }
    if (event.key !== "Shift") this.finish();
    const value = parseInt(digit ?? (event.key.length === 1 ? event.key : ""), 36);
    const writeIfValue = () => values.includes(value) && write(value);
    if (digit && values.some((other) => other > 9 && String(other).startsWith(digit))) {
      this.#waiting = { digits: digit, finish: writeIfValue, timer: setTimeout(() => this.finish(), PATIENCE) };
      this.show(digit);
    } else if (values.includes(value)) {
      write(value);
    } else if (value === 0 || ["Delete", "Backspace", "."].includes(event.key)) {
      write(null);
    } else {
      return false;
    }
    return true;
  }

  /** Writes a digit that is waiting for another. */
  finish() {
    const waiting = this.#waiting;
    this.#forget();
    waiting?.finish();
  }

  #forget() {
    if (!this.#waiting) return;
    clearTimeout(this.#waiting.timer);
    this.#waiting = undefined;
    this.show("");
  }
}
