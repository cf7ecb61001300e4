// What an audience sees of a slide, found from the page's geometry and not from its own fitting.
() => {
  const seen = (part) => part.checkVisibility({ visibilityProperty: true });
  const box = (part) => part.getBoundingClientRect();
  const all = [...document.querySelectorAll("main :is(p, li, pre, tr, img, math, summary, input, h1, h2, h3)")];
  const shown = all.filter((part) => seen(part) && box(part).height);
  const counter = document.querySelector("footer output");
  const outside = shown.filter((part) => {
    const { top, left, right, bottom } = box(part);
    const spills = part.matches("pre, math[display=block]") && part.scrollWidth > part.clientWidth + 8;
    return top < 0 || left < 0 || right > innerWidth || bottom > box(counter).top || spills;
  });
  const size = (part) => parseFloat(getComputedStyle(part).fontSize);
  const smallest = (selector) => Math.min(99, ...shown.filter((part) => part.matches(selector)).map(size));
  const first = (selector) => shown.find((part) => part.matches(selector));
  const point = (part, across) =>
    part ? [box(part).left + across * box(part).width, box(part).top + 12] : null;
  const slider = first("[type=range]");
  const farEnd = slider?.valueAsNumber > (+slider?.min + +slider?.max) / 2 ? 0.1 : 0.9;
  return {
    place: counter.textContent,
    shown: shown.map((part) => all.indexOf(part)),
    due: all.flatMap((part, i) => (part.closest(".folded") ? [] : [i])),
    outside: outside.map((part) => part.textContent.slice(0, 40) || part.tagName),
    text: smallest(".cell > p, details > p"),
    code: smallest("pre"),
    heading: point(first("h1, h2, h3"), 0.01),
    answer: point(first("details:not([open]) > summary"), 0.5),
    slider: point(slider, farEnd),
  };
}
