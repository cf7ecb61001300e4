// Fitting a slide to the screen: in the largest type that fits, and on more screens than one
// rather than in type too small for a hall. A block is a paragraph, a cell's code, an output…

// Sizes of type, in pixels at 1280 × 720 or 1024 × 768. They grow with the screen.
const LARGEST = 32;
const SMALLEST = 22;
const SMALLEST_CODE = 18;
const LAST_RESORT = 16; // for one block that is taller than the screen; after that it scrolls

const RIGID = "pre, table, math[display=block]";
const DIVISIBLE = "details, ul, ol, blockquote, table, tbody, div:not(.input, .widgets)";
const REPEATED = "summary, thead"; // on every screen of an answer or a table
const stage = document.querySelector("main");
const box = (element) => element.getBoundingClientRect();
const unit = () => Math.min(innerWidth / 1024, innerHeight / 720);
const room = () => 0.99 * stage.clientHeight;
const setSize = (size) => stage.style.setProperty("--size", size);

// Give a slide's blocks as a list of screens.
export function divide(slide) {
  document.documentElement.style.setProperty("--unit", unit());
  showAll(slide);
  return withAnswersOpen(slide, () => {
    setSize(SMALLEST);
    limitWidths(slide);
    return cheapestScreens([...slide.querySelectorAll(":scope > .cell > *")].flatMap(blocksOf));
  });
}

// Show one of those screens, as large as it can be.
export function enlarge(slide, screen) {
  showAll(slide);
  showOnly(screen, slide);
  withAnswersOpen(slide, () => {
    let [low, high] = [LAST_RESORT, LARGEST];
    while (low < high) {
      const size = Math.ceil((low + high) / 2);
      setSize(size);
      if (overflows()) high = size - 1;
      else low = size;
    }
    setSize(low);
  });
}

export function overflows() {
  return stage.scrollHeight > stage.clientHeight || stage.scrollWidth > stage.clientWidth;
}

function showAll(slide) {
  for (const part of slide.querySelectorAll(".elsewhere")) part.classList.remove("elsewhere");
}

function showOnly(screen, parent) {
  for (const [i, part] of [...parent.children].entries()) {
    if (parent.matches("ol")) part.value = parent.start + i; // hidden items would not be counted
    if (screen.includes(part) || part.matches(REPEATED)) continue;
    if (screen.some((block) => part.contains(block))) showOnly(screen, part);
    else part.classList.add("elsewhere");
  }
}

// Answers count as open, so that opening one never needs more room.
function withAnswersOpen(slide, measure) {
  const closed = slide.querySelectorAll("details:not([open])");
  for (const answer of closed) answer.open = true;
  const result = measure();
  for (const answer of closed) answer.open = false;
  return result;
}

// A list, an answer or a table stays whole, unless it is taller than the screen.
function blocksOf(part) {
  const { height } = box(part);
  if (!height || part.matches(REPEATED)) return [];
  const looseText = [...part.childNodes].some((node) => node instanceof Text && node.data.trim());
  const whole = height <= room() || looseText || !part.matches(DIVISIBLE);
  return whole ? [part] : [...part.children].flatMap(blocksOf);
}

// Tell each part that should not wrap how large its type may be, so that it alone is made smaller.
// Code and derivations do wrap, when the alternative is type too small to read.
function limitWidths(slide) {
  const parts = [...slide.querySelectorAll(RIGID)].filter((part) => !part.parentNode.closest(RIGID));
  const [unwrapped, wrapped] = ["max-content", "min-content"].map((as) => largestTypes(parts, as));
  parts.forEach((part, i) => {
    const smallest = part.matches("pre") ? SMALLEST_CODE : SMALLEST;
    const keepLines = part.matches("pre, .mlr-derivation") && unwrapped[i] >= smallest * unit();
    const otherwise = part.matches("pre") ? "0.75em" : `${wrapped[i]}px`;
    part.style.setProperty("--widest", keepLines ? `${unwrapped[i]}px` : otherwise);
  });
}

// For each part, the size of type at which it would just fill its line, if laid out at this width.
function largestTypes(parts, width) {
  const lines = parts.map(({ parentNode }) => {
    const { paddingLeft, paddingRight } = getComputedStyle(parentNode);
    return 0.98 * (parentNode.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight));
  });
  for (const part of parts) part.dataset.width = width;
  const sizes = parts.map(
    (part, i) => (parseFloat(getComputedStyle(part).fontSize) * lines[i]) / (box(part).width || 1),
  );
  for (const part of parts) delete part.dataset.width;
  return sizes;
}

// As a typesetter breaks lines: few screens, evenly filled, broken where it matters least.
function cheapestScreens(blocks) {
  const boxes = blocks.map(box);
  const tops = blocks.map((block, i) => boxes[i].top - repeatedHeight(block));
  const best = [{ cost: 0, screens: [] }]; // for the first 0, 1, 2, … blocks
  for (let end = 1; end <= blocks.length; end++) {
    for (let start = end - 1; start >= 0; start--) {
      const filled = (boxes[end - 1].bottom - tops[start]) / room();
      if (filled > 1 && start < end - 1) break;
      const harm = start ? harmOfBreak(blocks[start - 1], blocks[start]) : 0;
      const cost = best[start].cost + 3 + harm + 2 * (1 - Math.min(filled, 1)) ** 2;
      if (best[end] && best[end].cost <= cost) continue;
      best[end] = { cost, screens: [...best[start].screens, blocks.slice(start, end)] };
    }
  }
  return blocks.length ? best.at(-1).screens : [[]];
}

function repeatedHeight(block) {
  const repeated = block.parentNode.closest("details, table")?.querySelector(REPEATED);
  return repeated ? box(repeated).height : 0;
}

function harmOfBreak(before, after) {
  if (before.matches("h1, h2, h3, h4, h5, h6, .mlr-start") || after.matches(".mlr-assumptions")) {
    return 20;
  }
  if (after.matches(".output, math, :has(> math[display=block]:only-child)")) return 5;
  if (before.matches("details")) return 0;
  if (before.matches(".output") || after.matches("details")) return 1;
  return before.parentNode === after.parentNode ? 2 : 0;
}
