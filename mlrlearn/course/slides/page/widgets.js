// The common ipywidgets, drawn as the browser's own controls.

import { ask, kernel } from "./kernel.js";
import { element, liveViews, Outputs } from "./outputs.js";

const widgets = new Map();
const linked = (reference) => reference.replace("IPY_MODEL_", "");

class Widget {
  painters = [];
  outputs = new Outputs(); // what an Output widget has caught
  #unsent = null;
  #waiting = false;

  constructor(id, state) {
    Object.assign(this, { id, state });
    this.update(state);
  }

  update(changes) {
    Object.assign(this.state, changes);
    if (changes.outputs) {
      this.outputs = new Outputs();
      for (const content of changes.outputs) this.outputs.receive({ content });
    }
    for (const paint of this.painters) paint(this.state);
  }

  // While the kernel redraws, only the latest position is kept, so a drag builds up no queue.
  async change(changes) {
    this.update(changes);
    this.#unsent = changes;
    if (this.#waiting) return;
    this.#waiting = true;
    while (this.#unsent) {
      const state = this.#unsent;
      this.#unsent = null;
      await this.tell({ method: "update", state, buffer_paths: [] });
    }
    this.#waiting = false;
  }

  tell(data) {
    return ask("comm_msg", { comm_id: this.id, data });
  }

  view() {
    const name = this.state._model_name.replace(/Model$/, "");
    const [, make] = KINDS.find(([names]) => names.test(name));
    const [view, paint] = make(this, name);
    const repaint = (state) => {
      paint(state);
      view.dispatchEvent(new Event("redrawn", { bubbles: true }));
    };
    this.painters.push(repaint);
    repaint(this.state);
    return view;
  }
}

function container(widget, name) {
  const view = element("div", name === "VBox" ? "widgets" : "widgets row");
  const children = ({ children }) => children.map((child) => widgets.get(linked(child))?.view());
  return [view, (state) => view.replaceChildren(...children(state).filter(Boolean))];
}

function text(widget, name) {
  const view = element("div");
  return [view, ({ value }) => (view[name === "Label" ? "textContent" : "innerHTML"] = value)];
}

function caught(widget) {
  const view = element("div");
  return [view, () => view.replaceChildren(...widget.outputs.views)];
}

function button(widget) {
  const view = element("button");
  view.onclick = () => widget.tell({ method: "custom", content: { event: "click" } });
  return [view, ({ description }) => (view.innerHTML = description)];
}

// A control between its name and its reading. `paint` sets the control, and gives the reading.
function labelled(control, paint) {
  const [view, name, reading] = [element("label", "control"), element("span"), element("output")];
  view.append(name, control, reading);
  const paintAll = (state) => {
    name.innerHTML = state.description;
    control.disabled = state.disabled;
    reading.textContent = paint(state) ?? "";
  };
  return [view, paintAll];
}

const input = (type) => Object.assign(element("input"), { type });

function slider(widget, name) {
  const control = input("range");
  const logarithmic = name === "FloatLogSlider";
  control[widget.state.continuous_update ? "oninput" : "onchange"] = () => {
    const place = control.valueAsNumber;
    if (name === "SelectionSlider") widget.change({ index: place });
    else widget.change({ value: logarithmic ? widget.state.base ** place : place });
  };
  return labelled(control, ({ min, max, step, value, base, index, ...state }) => {
    if (name === "SelectionSlider") {
      Object.assign(control, { max: state._options_labels.length - 1, value: index });
      return state._options_labels[index];
    }
    Object.assign(control, { min, max, step: step ?? "any" });
    control.value = logarithmic ? Math.log(value) / Math.log(base) : value;
    const places = state.readout_format.match(/\.(\d+)f/)?.[1];
    return String(places ? value.toFixed(places) : Number(value.toPrecision(6))).replace("-", "−");
  });
}

function menu(widget) {
  const control = element("select");
  control.onchange = () => widget.change({ index: control.selectedIndex });
  return labelled(control, ({ _options_labels, index }) => {
    control.replaceChildren(..._options_labels.map((label) => new Option(label)));
    control.selectedIndex = index ?? -1;
  });
}

function checkbox(widget) {
  const control = input("checkbox");
  control.onchange = () => widget.change({ value: control.checked });
  return labelled(control, ({ value }) => void (control.checked = value));
}

function field(widget, name) {
  const numeric = /Int|Float/.test(name);
  const control = Object.assign(input(numeric ? "number" : "text"), { step: "any" });
  control.onchange = () => widget.change({ value: numeric ? +control.value : control.value });
  return labelled(control, ({ value }) => void (control.value = value));
}

function unsupported(widget, name) {
  return [element("p", "", `Slides cannot show the widget ${name}. JupyterLab can.`), () => {}];
}

const KINDS = [
  [/^(|V|H|Grid)Box$/, container],
  [/^(HTML|HTMLMath|Label)$/, text],
  [/^Output$/, caught],
  [/^Button$/, button],
  [/^(Int|Float|FloatLog|Selection)Slider$/, slider],
  [/^(Dropdown|Select|RadioButtons|ToggleButtons)$/, menu],
  [/^(Checkbox|ToggleButton)$/, checkbox],
  [/^(Bounded)?(Int|Float|)Text$/, field],
  [/./, unsupported],
];

kernel.addEventListener("message", (event) => {
  const { type, content, request } = event.detail;
  if (type === "comm_open" && content.target_name === "jupyter.widget") {
    const widget = new Widget(content.comm_id, content.data.state);
    widgets.set(widget.id, widget);
    liveViews.set(widget.id, () => widget.view());
  } else if (type === "comm_msg" && content.data.method === "update") {
    widgets.get(content.comm_id)?.update(content.data.state);
  } else if (content.kind || type === "clear_output") {
    // An Output widget names the request whose outputs it is catching.
    const catcher = [...widgets.values()].findLast(({ state }) => state.msg_id === request);
    if (catcher) event.preventDefault();
    if (catcher?.outputs.receive(event.detail)) catcher.update({});
  }
});
