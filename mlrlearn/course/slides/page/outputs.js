// The outputs of a cell or of a widget, as the kernel's messages change them.

export const liveViews = new Map(); // by a widget's id, the function that makes a view of it

export function element(tag, className = "", innerHTML = "") {
  return Object.assign(document.createElement(tag), { className, innerHTML });
}

export function outputView({ kind, html, widget, display }) {
  const view = element("div", `output ${kind}`, html);
  if (liveViews.has(widget)) view.replaceChildren(liveViews.get(widget)());
  if (display) view.dataset.display = display;
  return view;
}

export class Outputs {
  views = [];
  #stale = false;

  // Say whether the message changed anything.
  receive({ type, content }) {
    if (type === "clear_output") {
      this.#stale = content.wait;
      if (!content.wait) this.views = [];
      return !content.wait;
    }
    if (type === "update_display_data") {
      const shown = [...this.views, ...document.querySelectorAll("[data-display]")];
      for (const view of shown.filter((view) => view.dataset.display === content.display)) {
        view.replaceChildren(...outputView(content).childNodes);
      }
      return true;
    }
    if (!content.kind) return false;
    if (this.#stale) this.views = [];
    this.#stale = false;
    const [last, view] = [this.views.at(-1), outputView(content)];
    if (content.kind === "printed" && last?.matches(".printed")) {
      last.firstChild.append(view.textContent);
    } else {
      this.views.push(view);
    }
    return true;
  }
}
