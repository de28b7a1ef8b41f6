// Places on and around a board, and the names of cells.

/** @typedef {{row: number, column: number}} Place counted from 0, so that the margins above and on the left are -1 */

/** @type {(place: Place) => string} */
export const nameOf = ({ row, column }) => `r${row + 1}c${column + 1}`;

/** @param {string} name */
export function placeOf(name) {
  const [row = 1, column = 1] = name.toLowerCase().slice(1).split("c").map(Number);
  return { row: row - 1, column: column - 1 };
}

/** @type {(from: Place, step: Place) => Place} */
export const plus = (from, step) => ({ row: from.row + step.row, column: from.column + step.column });

/** @type {(to: Place, from: Place) => Place} */
export const minus = (to, from) => ({ row: to.row - from.row, column: to.column - from.column });

/** @type {(a: Place, b: Place) => boolean} */
export const isSame = (a, b) => a.row === b.row && a.column === b.column;

/**
 * The places after `from` on the straightest way to `to`. A quick pointer reports only a few of those that it crosses.
 * @param {Place} from
 * @param {Place} to
 * @param {boolean} cutsCorners whether a step may be diagonal
 */
export function way(from, to, cutsCorners) {
  const { row: down, column: right } = minus(to, from);
  const steps = cutsCorners ? Math.max(Math.abs(down), Math.abs(right)) : Math.abs(down) + Math.abs(right);
  return Array.from({ length: steps }, (_, at) => {
    const rows = Math.round((Math.abs(down) * (at + 1)) / steps);
    const columns = cutsCorners ? Math.round((Math.abs(right) * (at + 1)) / steps) : at + 1 - rows;
    return plus(from, { row: Math.sign(down) * rows, column: Math.sign(right) * columns });
  });
}
