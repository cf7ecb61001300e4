// The keys. They are heard before anything on the page, so no click can take them away.

// A clicker sends Page Down and Page Up, and its "start" button F5, which would reload the page.
const ALWAYS = {
  PageDown: "forward",
  PageUp: "back",
  "Shift+Enter": "runByHand",
  F5: "toggleFullScreen",
  "Shift+F5": "toggleFullScreen",
};
// Shift with an arrow is left to the browser, which moves the slider that was last touched.
const UNLESS_TYPING = {
  " ": "forward",
  ArrowRight: "forward",
  ArrowDown: "forward",
  "Shift+ ": "back",
  ArrowLeft: "back",
  ArrowUp: "back",
  Home: "first",
  End: "last",
  "Shift+e": "runAll",
  c: "toggleCode",
  f: "toggleFullScreen",
};
const REPEATING = ["forward", "back"];

export function listenToKeys(actions) {
  const onKey = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") document.activeElement.blur();
    const typing = event.target.matches(":read-write");
    const action = (typing ? ALWAYS : { ...ALWAYS, ...UNLESS_TYPING })[nameOf(event)];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.includes(action)) actions[action]();
  };
  addEventListener("keydown", onKey, { capture: true });
}

// On a keyboard set to Greek, say, a letter's key is known by its place.
function nameOf({ key, code, shiftKey }) {
  const latin = /^[ -~]+$/.test(key) ? key : code.replace("Key", "");
  return (shiftKey ? "Shift+" : "") + (latin.length > 1 ? latin : latin.toLowerCase());
}
