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

// Ebitengine looks at the fingers once a tick, so it misses a tap that falls between two, and it does
// not hear of a touch that the system cancels. So it is told of both ends alike, a little later:
// after a frame that comes late enough to hold a tick, however slow the device is.
{
  const longerThanATick = 25; // milliseconds
  let fingers; // those that are down now

  function onTouch(event) {
    const canvas = event.target;
    if (!event.isTrusted || canvas.tagName !== "CANVAS") {
      return;
    }
    fingers = event.targetTouches;
    if (event.type === "touchend" || event.type === "touchcancel") {
      event.stopPropagation();
      const lift = () => canvas.dispatchEvent(Object.assign(new Event("touchend"), { targetTouches: fingers }));
      const afterNextFrame = () => requestAnimationFrame(() => setTimeout(lift));
      setTimeout(afterNextFrame, longerThanATick);
    }
  }

  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    addEventListener(type, onTouch, { capture: true });
  }
}
