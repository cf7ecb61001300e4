// One slide: which of its screens is up, and how much of that has been revealed.

import { divide, enlarge, overflows } from "./fit.js";

const GATE = ".fragment, .mlr-derivation tr:not(.mlr-start) + tr:not(.mlr-assumptions)";
const stage = document.querySelector("main");
const follows = (a, b) => b.compareDocumentPosition(a) & Node.DOCUMENT_POSITION_FOLLOWING;

export class Slide {
  element = Object.assign(document.createElement("section"), { hidden: true });
  screens = [[]];
  index = 0; // of the screen that is up
  passed = 0; // how many of the gates

  get screen() {
    return this.screens[this.index];
  }

  // A gate hides itself and all that follows it: a fragment, or a step of a derivation.
  get gates() {
    return [...this.element.querySelectorAll(GATE)];
  }

  // What takes a press on this screen, in order: gates and answers.
  get stops() {
    return [...this.element.querySelectorAll(`${GATE}, details`)].filter((stop) => this.isUp(stop));
  }

  isUp(part, screen = this.screen) {
    return screen.some((block) => block.contains(part) || part.contains(block));
  }

  enter({ atEnd }) {
    this.element.hidden = false;
    this.element.classList.remove("with-code");
    for (const answer of this.element.querySelectorAll("details")) answer.open = atEnd;
    this.screens = divide(this.element);
    this.passed = atEnd ? this.gates.length : 0;
    this.#turnTo(atEnd ? this.screens.length - 1 : 0);
  }

  leave() {
    this.element.hidden = true;
  }

  // Each of these two says whether the slide had anywhere to go.
  forward() {
    const stop = this.stops.find((stop) => !this.#isShown(stop));
    if (stop) this.#show(stop, true);
    else if (this.#scroll(1)) return true;
    else if (this.index < this.screens.length - 1) this.#turnTo(this.index + 1);
    else return false;
    return true;
  }

  back() {
    const stop = this.stops.findLast((stop) => !this.#opensScreen(stop) && this.#isShown(stop));
    if (stop) this.#show(stop, false);
    else if (this.#scroll(-1)) return true;
    else if (this.index > 0) this.#turnTo(this.index - 1);
    else return false;
    return true;
  }

  // After a change of content or of window, stay with a block, or else near it.
  refit(anchor = this.screen[0]) {
    this.screens = divide(this.element);
    const index = this.screens.findIndex((screen) => anchor && this.isUp(anchor, screen));
    this.index = index < 0 ? Math.min(this.index, this.screens.length - 1) : index;
    enlarge(this.element, this.screen);
    this.revealThrough(index < 0 ? this.screen[0] : anchor, { whole: false });
  }

  revealThrough(part, { whole }) {
    const before = (gate) => gate === part || follows(part, gate) || (whole && part.contains(gate));
    if (part) this.passed = Math.max(this.passed, this.gates.filter(before).length);
    this.#paint();
  }

  #turnTo(index) {
    this.index = index;
    enlarge(this.element, this.screen);
    stage.scrollTo(0, 0);
    for (const stop of this.stops) if (this.#opensScreen(stop)) this.#show(stop, true);
    this.revealThrough(this.screen[0], { whole: false });
  }

  // Such a stop comes with its screen, which would otherwise have nothing to show.
  #opensScreen(stop) {
    return stop.contains(this.screen[0]) && (this.index > 0 || stop.matches(GATE));
  }

  #isShown(stop) {
    return this.gates.indexOf(stop) < this.passed && stop.open !== false;
  }

  #show(stop, shown) {
    const gate = this.gates.indexOf(stop);
    if (gate >= 0) this.passed = shown ? Math.max(this.passed, gate + 1) : gate;
    if (stop.matches("details")) stop.open = shown;
    this.#paint();
  }

  #paint() {
    const gate = this.gates[this.passed];
    for (const part of this.element.querySelectorAll(".cell > *, .output > *, tr")) {
      part.classList.toggle("later", Boolean(gate && (part === gate || follows(part, gate))));
    }
  }

  // Only a block too tall for the smallest type, such as a long printout, leaves room to scroll.
  #scroll(direction) {
    const from = stage.scrollTop;
    if (overflows()) stage.scrollBy(0, 0.9 * direction * stage.clientHeight);
    return stage.scrollTop !== from;
  }
}
