// Stands between the browser's events and Ebitengine's canvas.
"use strict";

// The canvas cancels every key press that reaches it, so the browser's own keys must not. Releases do
// reach it, or a key that is let go while Ctrl is down would stay held.
addEventListener("keydown", event => {
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (shortcut || /^(F5|F11|F12|Browser.*)$/.test(event.code)) {
    event.stopPropagation();
  }
}, { capture: true });

// Ebitengine looks at the fingers once a tick. So it misses a tap that falls between two, and takes two
// quick taps for one if the device gives them the same identifier. Nor does it hear of a touch that the
// system cancels. So it gets a list of our own, in which each touch has a new identifier, and stays until
// a frame has come late enough to hold a tick, however slow the device is.
{
  const longerThanATick = 25; // milliseconds
  const down = new Map(); // by the device's identifier
  const shown = new Set();
  let count = 0;

  function withFingers(event) {
    const fingers = [...shown];
    return Object.defineProperty(event, "targetTouches", { value: { length: fingers.length, item: i => fingers[i] } });
  }

  function liftLater(canvas, finger) {
    const lift = () => {
      shown.delete(finger);
      canvas.dispatchEvent(withFingers(new Event("touchend")));
    };
    setTimeout(() => requestAnimationFrame(() => setTimeout(lift)), longerThanATick);
  }

  function onTouch(event) {
    if (!event.isTrusted || event.target.tagName !== "CANVAS") {
      return;
    }
    for (const { identifier, clientX, clientY } of event.changedTouches) {
      const finger = down.get(identifier) ?? { identifier: ++count };
      if (event.type === "touchend" || event.type === "touchcancel") {
        down.delete(identifier);
        liftLater(event.target, finger);
      } else {
        down.set(identifier, finger);
        shown.add(Object.assign(finger, { clientX, clientY }));
      }
    }
    withFingers(event);
  }

  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    addEventListener(type, onTouch, { capture: true });
  }
}
