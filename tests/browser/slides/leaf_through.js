// Press these keys in turn until a press shows nothing new, and give what was seen after each.
(keys, look) => {
  const views = [look()];
  do {
    const key = keys[(views.length - 1) % keys.length];
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    views.push(look());
  } while (views.at(-1).shown.some((part) => !views.at(-2).shown.includes(part)));
  return views;
}
