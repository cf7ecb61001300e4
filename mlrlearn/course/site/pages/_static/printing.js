// Print a handout with or without the answers, and always in the light theme. See print.css.

// Paper gets its own unfolded copy of each answer, so that the screen's stay as the reader left them.
for (const button of document.querySelectorAll(".mlr-tools [data-answers]")) {
  button.addEventListener("click", () => {
    for (const copy of document.querySelectorAll(".mlr-on-paper")) copy.remove();
    document.documentElement.dataset.handout = "";
    if (button.dataset.answers === "with") {
      for (const answer of document.querySelectorAll("article details")) {
        answer.after(Object.assign(answer.cloneNode(true), { open: true, className: "mlr-on-paper" }));
      }
    }
    print();
  });
}

{
  const page = document.documentElement.dataset;
  let screenTheme = null;

  const toPaper = () => {
    screenTheme ??= page.theme;
    page.theme = "light";
  };
  const toScreen = () => {
    page.theme = screenTheme ?? page.theme;
    screenTheme = null;
  };

  addEventListener("beforeprint", toPaper);
  addEventListener("afterprint", toScreen);
  matchMedia("print").addEventListener("change", (paper) => (paper.matches ? toPaper : toScreen)());
}
