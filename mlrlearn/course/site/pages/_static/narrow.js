// Make a page fit a narrow screen. It measures, since widths depend on the reader's fonts.

// The theme leaves a drawer open when one of its links leads to the same page.
for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
  drawer.addEventListener("click", (event) => event.target.closest("a") && drawer.close());
}

for (const article of document.querySelectorAll(".bd-article")) {
  const SMALLEST = 0.7; // if that is not enough, printed text wraps and a table scrolls sideways
  const tables = [...article.querySelectorAll("table.table")];
  const blocks = [...article.querySelectorAll(".mlr-display, .cell_output .text_html, .cell_output pre")];
  const tooWide = (box) => box.scrollWidth > box.clientWidth + 1;

  for (const table of tables) {
    const headings = [...table.querySelectorAll("th")].map((heading) => heading.textContent);
    for (const cell of table.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex];
  }

  const fit = () => {
    for (const table of tables) table.classList.remove("mlr-stacked");
    for (const block of blocks) {
      block.style.removeProperty("--fit");
      block.classList.remove("mlr-too-wide");
    }
    for (const table of tables.filter((table) => tooWide(table.parentElement))) {
      table.classList.add("mlr-stacked");
    }
    let wide = blocks;
    for (let scale = 0.95; scale > SMALLEST - 0.01; scale -= 0.05) {
      wide = wide.filter(tooWide);
      for (const block of wide) block.style.setProperty("--fit", scale.toFixed(2));
    }
    for (const block of wide.filter(tooWide)) block.classList.add("mlr-too-wide");
  };

  // Many answers may open at once, and one fitting does for them all.
  let frame;
  const fitSoon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  };

  let width = article.clientWidth;
  new ResizeObserver(() => {
    if (article.clientWidth !== width) fitSoon();
    width = article.clientWidth;
  }).observe(article);
  article.addEventListener("toggle", fitSoon, true);
  document.fonts.addEventListener("loadingdone", fit);
  addEventListener("load", fit);
  fit();
}
