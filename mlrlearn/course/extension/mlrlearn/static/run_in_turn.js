// JupyterLab's Run All wipes every output first, and ends at the foot of the page whatever happens.
// Here a cell keeps its output until its turn comes, and a run that fails goes to where it failed.
// JupyterLab loads this file as it is: there is nothing to build.
(() => {
  const STOPPED =
    "The run stopped at a cell that failed. Mend or delete that cell, and run again. " +
    "Faded results below it are from an earlier run.";
  const SETTLING = 1000; // milliseconds

  function executor(app, { runCell }, { Notification }) {
    const runs = new WeakMap(); // each notebook's run that is under way
    let notice = "";

    // Each turn resolves to whether the run may go on: not after an error, or a kernel's restart.
    function enqueue(request) {
      const { cell, notebook } = request;
      if (!runs.has(notebook)) {
        runs.set(notebook, { cells: 0, last: Promise.resolve(true) });
        Notification.dismiss(notice);
      }
      const run = runs.get(notebook);
      const before = run.last;
      run.cells += 1;
      if (cell.model.type === "code") {
        cell.model.executionState = "running";
        run.last = before.then((goOn) => (goOn ? execute(request, run) : skip(cell)));
      } else {
        run.last = runCell(request).then(() => before);
      }
      const turn = run.last;
      return turn.finally(() => run.last === turn && runs.delete(notebook));
    }

    async function execute(request, run) {
      const { cell, sessionContext } = request;
      if (cell.isDisposed) return true;
      cell.outputArea.node.style.opacity = "";
      let crashed = false;
      const watch = (_, status) => (crashed ||= status === "autorestarting");
      sessionContext?.statusChanged.connect(watch);
      try {
        const finished = await runCell(request);
        if (!crashed) return finished;
      } catch {
        if (cell.model?.getMetadata("tags")?.includes("raises-exception")) return true;
      } finally {
        sessionContext?.statusChanged.disconnect(watch);
      }
      if (run.cells > 1) announce(cell);
      return false;
    }

    function skip(cell) {
      if (cell.isDisposed) return false;
      cell.model.executionState = "idle";
      cell.outputArea.node.style.opacity = "0.5";
      return false;
    }

    function announce(cell) {
      const callback = (click) => {
        click.preventDefault(); // or the button would close the notice
        if (cell.parent) app.shell.activateById(cell.parent.parent.id);
        reveal(cell);
      };
      const actions = [{ label: "Show the cell", callback }];
      notice = Notification.error(STOPPED, { autoClose: false, actions });
      reveal(cell);
    }

    async function reveal(cell) {
      if (cell.isDisposed) return;
      const notebook = cell.parent;
      const index = notebook.widgets.indexOf(cell);
      cell.outputHidden = false;
      notebook.activeCellIndex = index; // which also unfolds its section
      await notebook.scrollToItem(index, "end");
      // The last line names the error. Hold it in the middle while the cells above are laid out.
      const foot = cell.node.querySelector(".jp-CellFooter");
      const layout = new ResizeObserver(() => foot?.scrollIntoView({ block: "center" }));
      layout.observe(notebook.viewportNode);
      setTimeout(() => layout.disconnect(), SETTLING);
    }

    return { runCell: enqueue };
  }

  // What JupyterLab asks of an extension: `init` is lent its packages, and `get` gives the plugins.
  let packages;
  const load = async (name) => (await Object.values(packages[name])[0].get())();
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.mlrlearn = {
    init: (shared) => (packages = shared),
    async get() {
      const notebook = await load("@jupyterlab/notebook");
      const apputils = await load("@jupyterlab/apputils");
      const { keepUpdating } = await import("./lasting_displays.js");
      return () => [
        {
          id: "mlrlearn:run-in-turn",
          autoStart: true,
          provides: notebook.INotebookCellExecutor,
          activate: (app) => executor(app, notebook, apputils),
        },
        {
          id: "mlrlearn:lasting-displays",
          autoStart: true,
          requires: [notebook.INotebookTracker],
          activate: (_, tracker) => {
            tracker.forEach(keepUpdating);
            tracker.widgetAdded.connect((_, panel) => keepUpdating(panel));
          },
        },
      ];
    },
  };
})();
