// The controls that the player and the stepper share: buttons, a slider, a speed and the arrow keys.
/* exported Transport */

const SPEEDS = [1, 3, 10, 30, 300, 3000, 30000];

const ICONS = {
  First: "M3 3h2v10H3zM13 3v10L6 8z",
  Back: "M10 3l1.4 1.4L7.8 8l3.6 3.6L10 13 5 8z",
  Play: "M4 2.5v11L13.5 8z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  Forward: "M6 3L4.6 4.4 8.2 8l-3.6 3.6L6 13l5-5z",
  Last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

/** @type {(button: HTMLButtonElement, name: keyof typeof ICONS) => HTMLButtonElement} */
function labelButton(button, name) {
  button.ariaLabel = button.title = name;
  button.replaceChildren(
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] })),
  );
  return button;
}

/** @type {WeakMap<Element, Transport>} */
const transports = new WeakMap();

// The arrow keys go to the view that has the focus, if it is in sight, or else to the one
// mid-screen. Fields and trees keep them for themselves.
document.addEventListener("keydown", (event) => {
  const focus = document.activeElement;
  const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!change || event.altKey || event.metaKey || event.defaultPrevented) return;
  if (focus?.matches("select, textarea, input:not([type=range], [type=checkbox])")) return;
  /** @type {(view: Element, top: number, bottom: number) => boolean} */
  const reaches = (view, top, bottom) =>
    view.getBoundingClientRect().top < bottom && view.getBoundingClientRect().bottom > top;
  const views = [...document.querySelectorAll(".stepped")];
  const view =
    views.find((view) => view.contains(focus) && reaches(view, 0, innerHeight)) ??
    views.find((view) => reaches(view, innerHeight / 2, innerHeight / 2));
  const transport = view && transports.get(view);
  if (!transport) return;
  event.preventDefault();
  transport.jump(transport.position + change * (event.shiftKey ? 10 : 1));
});

class Transport {
  /**
   * @param {HTMLElement} view where the keys work
   * @param {string} unit what one step is called
   * @param {(position: number) => void} show
   */
  constructor(view, unit, show) {
    this.show = show;
    this.unit = unit;
    this.position = this.length = this.frame = 0;
    this.slider = html("input", { type: "range", min: 0, "aria-label": unit });
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    this.counter = html("output");
    this.speed = html("select", { "aria-label": "Speed" });
    this.playButton = this.button("Play", () => (this.frame ? this.pause() : this.play()));
    this.playButton.className = "primary";
    this.element = html(
      "div",
      { class: "transport on-screen" },
      this.button("First", () => this.jump(0)),
      this.button("Back", () => this.jump(this.position - 1)),
      this.playButton,
      this.button("Forward", () => this.jump(this.position + 1)),
      this.button("Last", () => this.jump(this.length)),
      this.speed,
      this.slider,
      this.counter,
    );
    view.classList.add("stepped");
    view.tabIndex = -1;
    transports.set(view, this);
  }

  /** @type {(name: keyof typeof ICONS, act: () => void) => HTMLButtonElement} */
  button(name, act) {
    return labelButton(button("", act), name);
  }

  /**
   * Starts on something new, at a speed that plays it in a minute or so.
   * @type {(length: number, position: number, slowest: number) => void}
   */
  load(length, position, slowest) {
    const fitting = SPEEDS.findIndex((speed) => speed >= slowest && length / speed <= 60);
    setOptions(
      this.speed,
      SPEEDS.map((speed) => `${formatCount(speed)}/s`),
      fitting < 0 ? SPEEDS.length - 1 : fitting,
    );
    this.length = length;
    this.slider.max = String(length);
    this.jump(position);
  }

  /** @param {number} position */
  seek(position) {
    this.position = Math.max(0, Math.min(this.length, position));
    this.slider.value = String(this.position);
    this.counter.value = `${this.unit} ${formatCount(this.position)} of ${formatCount(this.length)}`;
    this.show(this.position);
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    this.seek(position);
  }

  /** Whether steps come too fast to be animated. */
  get isHurried() {
    return this.frame !== 0 && SPEEDS[this.speed.selectedIndex] > 10;
  }

  play() {
    let [last, owed] = [performance.now(), this.position < this.length ? 1 : 0];
    if (this.position === this.length) this.seek(0);
    const advance = () => {
      const now = performance.now();
      owed += (Math.min(now - last, 250) / 1000) * SPEEDS[this.speed.selectedIndex];
      last = now;
      if (owed >= 1) this.seek(this.position + Math.floor(owed));
      owed %= 1;
      if (this.position < this.length) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.frame = requestAnimationFrame(advance);
    labelButton(this.playButton, "Pause");
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    labelButton(this.playButton, "Play");
  }
}
