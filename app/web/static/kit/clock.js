// <round-clock remaining="5400" running> counts down from the server's figure.
// Only elapsed time is measured here, so a phone set to the wrong time shows the right clock.

const ENDING_SECONDS = 600;

function format(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
}

// performance.now() stops while a phone sleeps. The calendar clock makes up the gap until the
// server is heard from again.
let slept = 0;
let hiddenAt = null;
const now = () => performance.now() + slept;

document.addEventListener("visibilitychange", () => {
  const lead = Date.now() - performance.now();
  if (hiddenAt !== null) slept += Math.max(0, lead - hiddenAt);
  hiddenAt = document.hidden ? lead : null;
});

let upgraded = false;

class RoundClock extends HTMLElement {
  static observedAttributes = ["remaining", "running"];
  #setAt = now();
  #timer;
  #redraw = () => this.#show();

  connectedCallback() {
    // A page that was kept for use with no network says how many seconds ago it was drawn.
    if (!upgraded) this.#setAt -= 1000 * (document.body.dataset.age ?? 0);
    this.#timer = setInterval(this.#redraw, 250);
    document.addEventListener("live:updated", this.#redraw);
    this.#show();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
    document.removeEventListener("live:updated", this.#redraw);
  }

  attributeChangedCallback() {
    this.#setAt = now();
  }

  #show() {
    const elapsed = this.hasAttribute("running") ? (now() - this.#setAt) / 1000 : 0;
    const left = Math.max(0, Math.ceil(Number(this.getAttribute("remaining")) - elapsed));
    if (this.hasAttribute("whole")) this.#showOnDial(left);
    else if (this.textContent !== format(left)) this.textContent = format(left);
    this.toggleAttribute("data-keep-ending", left <= ENDING_SECONDS);
  }

  /** Each figure has a box of its own, because the heading font's differ in width. */
  #showOnDial(left) {
    this.parentElement.style.setProperty("--left", Math.min(1, left / this.getAttribute("whole")));
    this.parentElement.toggleAttribute("data-keep-ending", left <= ENDING_SECONDS);
    if (this.firstElementChild && this.textContent === format(left)) return;
    const box = (text) => Object.assign(document.createElement(text === ":" ? "i" : "span"), { textContent: text });
    this.replaceChildren(...[...format(left)].map(box));
  }
}

customElements.define("round-clock", RoundClock);
upgraded = true;
