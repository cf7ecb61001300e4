// The talk: it builds the slides, moves between them, and runs their code.

import { CodeCell } from "./cell.js";
import { overflows } from "./fit.js";
import { startKernel } from "./kernel.js";
import { listenToKeys } from "./keys.js";
import { element } from "./outputs.js";
import { Slide } from "./slide.js";
import "./widgets.js";

const stage = document.querySelector("main");
const counter = document.querySelector("footer output");
const buttons = document.querySelector("footer").children;
const codeCells = [];
const slides = JSON.parse(document.getElementById("deck").textContent).map(build);
let slide = slides[0];
let pause;

function build(cells) {
  const slide = new Slide();
  for (const cell of cells) {
    if ("code" in cell) codeCells.push(new CodeCell(cell));
    const view = "code" in cell ? codeCells.at(-1).element : element("div", "cell", cell.html);
    view.classList.toggle("fragment", cell.fragment);
    if (!cell.unseen) slide.element.append(view);
  }
  stage.append(slide.element);
  return slide;
}

function open(next, atEnd = false) {
  if (!next) return;
  slide.leave();
  slide = next;
  slide.enter({ atEnd });
  showPlace();
  // Changing the address is slow, so it waits until the lecturer stops leafing through.
  clearTimeout(pause);
  pause = setTimeout(() => history.replaceState(null, "", `#${slides.indexOf(slide) + 1}`), 250);
}

// The address names a slide by its number or by a heading, so that reloading keeps the place.
function openAddress() {
  const name = decodeURIComponent(location.hash.slice(1));
  const headings = [...stage.querySelectorAll("h1, h2, h3, h4")];
  const heading = headings.find(({ textContent }) => textContent.replaceAll(" ", "-") === name);
  open(slides[name - 1] ?? slides.find(({ element }) => element.contains(heading)) ?? slide);
}

function showPlace() {
  const part = slide.screens.length > 1 ? `.${slide.index + 1}` : "";
  counter.textContent = `${slides.indexOf(slide) + 1}${part} / ${slides.length}`;
  buttons.code.hidden = !slide.element.querySelector(".folded");
}

function refit(anchor) {
  slide.refit(anchor);
  showPlace();
}

function move(direction) {
  document.activeElement.blur();
  getSelection().removeAllRanges();
  const moved = direction > 0 ? slide.forward() : slide.back();
  if (moved) showPlace();
  else open(slides[slides.indexOf(slide) + direction], direction < 0);
}

const isUp = (cell) => slide.isUp(cell.element);

function toggleCode() {
  const folded = codeCells.filter(
    ({ element }) => slide.element.contains(element) && element.querySelector(".folded"),
  );
  const cell = folded.find(isUp) ?? folded[0];
  if (cell) refit(slide.element.classList.toggle("with-code") ? cell.input : cell.outputs[0]);
}

// Run the cell that is being edited, or else those on the screen.
function runByHand() {
  const edited = codeCells.filter(({ editor }) => editor === document.activeElement);
  const revealed = (cell) => isUp(cell) && !cell.input.matches(".later");
  document.activeElement.blur();
  if (document.body.dataset.state === "stored") return runAll();
  for (const cell of edited.length ? edited : codeCells.filter(revealed)) cell.run({ byHand: true });
}

async function runAll() {
  await startKernel();
  if (!codeCells.length) document.body.dataset.state = "ready";
  for (const cell of codeCells) cell.run({ byHand: false });
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function onOutputs({ target: cell, detail: { byHand } }) {
  if (!slide.element.contains(cell)) return;
  refit(byHand ? cell.lastChild : undefined);
  if (byHand) slide.revealThrough(cell, { whole: true });
}

// Another page opens beside the talk, and so cannot end it.
function onClick({ target }) {
  const link = target.closest("a[href]:not([href^='#'])");
  if (link) link.target = "_blank";
}

// Typing or a redrawn figure changes the layout only if it must.
function makeRoom({ target }) {
  if (!slide.element.contains(target)) return;
  if (!slide.isUp(target, slide.screens.flat())) refit();
  else if (overflows()) refit(slide.isUp(target) ? target : undefined);
}

// A picture that states no height takes its room only when it arrives.
function onPicture({ target }) {
  if (slide.element.contains(target) && !target.hasAttribute("height")) refit();
}

await Promise.all([...document.fonts].map((font) => font.load()));
openAddress();
listenToKeys({
  forward: () => move(1),
  back: () => move(-1),
  first: () => open(slides[0]),
  last: () => open(slides.at(-1)),
  runByHand,
  runAll,
  toggleCode,
  toggleFullScreen,
});
addEventListener("hashchange", openAddress);
addEventListener("resize", () => refit());
stage.addEventListener("outputs", onOutputs);
stage.addEventListener("click", onClick);
stage.addEventListener("input", makeRoom);
stage.addEventListener("redrawn", makeRoom);
stage.addEventListener("load", onPicture, { capture: true });
buttons.code.onclick = toggleCode;
buttons.back.onclick = () => move(-1);
buttons.forward.onclick = () => move(1);
if (document.body.dataset.state === "running") runAll();
