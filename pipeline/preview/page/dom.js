// Making elements. Strings always become text, never markup, so a theme's words stay words.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== false && child !== undefined));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const ARROWS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/**
 * A touchmove listener that keeps a one-finger drag from the browser while `isDragging()`. The
 * browser would otherwise scroll, or take a quick drag for a fling and spend the next tap on
 * stopping it. The listener must be in place before the touch begins.
 */
export const keepTouchWhile = (isDragging) => (event) => {
  if (isDragging() && event.touches.length === 1 && event.cancelable) event.preventDefault();
};

/**
 * Follows one pointer from a pointerdown until it is lifted. `move` gets its offset in pixels.
 * `end` gets the last event, or null if the browser took the pointer away.
 */
export function followPointer(down, move, end) {
  const listening = new AbortController();
  const on = (type, handle) =>
    window.addEventListener(
      type,
      (event) => event.pointerId === down.pointerId && handle(event),
      listening,
    );
  const stop = (event) => {
    listening.abort();
    end(event);
  };
  on("pointermove", (event) => move(event.clientX - down.clientX, event.clientY - down.clientY));
  on("pointerup", stop);
  on("pointercancel", () => stop(null));
}
