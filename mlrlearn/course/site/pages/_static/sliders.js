// Show the frame that an explorer's sliders point to. A frame is fetched only when it is shown.

for (const explorer of document.querySelectorAll(".mlr-explorer")) {
  const frames = JSON.parse(explorer.dataset.frames); // the last slider varies fastest
  const picture = explorer.querySelector("img");

  const show = () => {
    let frame = 0;
    for (const label of explorer.querySelectorAll("label")) {
      const stops = JSON.parse(label.dataset.stops);
      const place = Number(label.control.value);
      label.querySelector(".mlr-value").textContent = stops[place];
      if (label.control.type === "range") label.control.ariaValueText = stops[place];
      frame = frame * stops.length + place;
    }
    const [file, readout] = frames[frame];
    picture.src = new URL(file, picture.src);
    picture.alt = explorer.dataset.about + readout;
    explorer.querySelector(".mlr-readout").textContent = readout;
  };

  explorer.addEventListener("input", show);
  addEventListener("pageshow", show);
}
