// Turns a mouse, a finger or a pen into presses, drags and releases on places of the board.

import { isSame, way } from "../places.js";
import { board, repaint } from "./bench.js";

/** While a line is drawn, a cell counts only this near its middle, so that a diagonal can pass between two others. */
const LINE_REACH = 0.47;

/** @param {() => import("./bench.js").Tool} toolInHand */
export function watchStrokes(toolInHand) {
  /** @type {{pointer: number, last: import("../places.js").Place, wasDragged: boolean} | undefined} */
  let stroke;

  const abandon = () => {
    if (stroke) toolInHand().abandon?.();
    stroke = undefined;
    repaint();
  };

  board.frame.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return abandon();
    if (event.button !== 0) return;
    stroke = { pointer: event.pointerId, last: board.placeUnder(event).place, wasDragged: false };
    board.frame.setPointerCapture(event.pointerId);
    toolInHand().press?.(stroke.last);
  });

  const follow = (/** @type {PointerEvent} */ event) => {
    const [tool, { place, reach }] = [toolInHand(), board.placeUnder(event)];
    const cutsCorners = tool.cutsCorners?.() ?? false;
    const isPassing = cutsCorners && reach > LINE_REACH && !(event.type === "pointerup" && stroke?.wasDragged === false);
    if (stroke?.pointer !== event.pointerId || !tool.drag || isSame(place, stroke.last) || isPassing) return;
    for (const crossed of way(stroke.last, place, cutsCorners)) tool.drag(crossed);
    Object.assign(stroke, { last: place, wasDragged: true });
    board.moveTo(place);
  };
  board.frame.addEventListener("pointermove", (event) => [...(event.getCoalescedEvents?.() ?? []), event].forEach(follow));
  board.frame.addEventListener("pointerup", follow);

  // The browser takes the fingers over when they scroll or zoom.
  board.frame.addEventListener("pointercancel", abandon);

  board.frame.addEventListener("lostpointercapture", (event) => {
    if (stroke?.pointer !== event.pointerId) return;
    const { wasDragged } = stroke;
    stroke = undefined;
    toolInHand().release?.(wasDragged);
    board.focus();
  });
}
