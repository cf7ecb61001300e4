// A code cell that can be edited and run. Nothing here is ever written back to the notebook.

import { ask } from "./kernel.js";
import { element, Outputs, outputView } from "./outputs.js";

const KEPT = "This cell failed, so the output above is its earlier one.\n";

export class CodeCell {
  element = element("div", "cell");
  input = element("div", "input");
  editor = element("pre");
  #hasShown = false;

  constructor({ code, outputs, wanted, collapsed }) {
    Object.assign(this, { wanted, collapsed });
    Object.assign(this.editor, { contentEditable: "plaintext-only", spellcheck: false });
    this.editor.innerHTML = code;
    this.code = this.editor.textContent;
    // A typed line break may be an element, which only innerText sees.
    this.editor.oninput = () => (this.code = this.editor.innerText);
    this.input.append(this.editor);
    this.element.append(this.input);
    this.#show(outputs.map(outputView));
  }

  get outputs() {
    return [...this.element.children].slice(1);
  }

  // Run by hand, it shows whatever comes, as it comes. Otherwise a failure takes nothing away.
  async run({ byHand }) {
    const fresh = new Outputs();
    const code = this.code;
    let showing = byHand;
    await ask("execute_request", { code, allow_stdin: false, stop_on_error: false }, (message) => {
      if (message.type === "execute_input") this.#recolour(code, message.content.html);
      if (fresh.receive(message) && showing) this.#show(fresh.views, byHand);
    });
    const error = fresh.views.find((view) => view.matches(".error"));
    const earlier = this.outputs.filter((view) => !view.matches(".failure"));
    const good = earlier.length && !earlier.some((view) => view.matches(".error"));
    if (error && good && !byHand) {
      error.classList.add("failure");
      error.firstChild.prepend(KEPT);
      fresh.views = [...earlier, error];
    }
    this.#show(fresh.views, byHand);
    showing = true;
  }

  #recolour(code, html) {
    if (document.activeElement !== this.editor && code === this.code) this.editor.innerHTML = html;
  }

  #show(views, byHand = false) {
    for (const view of this.outputs) if (!views.includes(view)) view.remove();
    this.element.append(...views.filter((view) => !view.parentNode));
    this.input.classList.toggle("folded", this.#needless());
    this.element.dispatchEvent(new CustomEvent("outputs", { bubbles: true, detail: { byHand } }));
  }

  // Code that shows nothing is set-up. A derivation repeats its code, and sliders need the room.
  #needless() {
    const has = (selector) => this.element.querySelector(selector) !== null;
    this.#hasShown ||= has(".output:not(.error)");
    if (has(".output.error") || this.wanted) return false;
    return this.collapsed || !this.#hasShown || has(".mlr-derivation, .widgets");
  }
}
