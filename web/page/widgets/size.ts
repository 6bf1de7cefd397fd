import { enable, html, icon, part } from "../dom.ts";
import { LARGEST_SIZE } from "../position.ts";

/** A list of board sizes between a minus and a plus. */
export class SizePicker {
  readonly #list = document.createElement("select");
  readonly #smaller = html("button", { type: "button", "aria-label": "Smaller board" }, icon("minus"));
  readonly #larger = html("button", { type: "button", "aria-label": "Larger board" }, icon("plus"));
  /** Shows the size of a pasted board that is not square. */
  readonly #oblong = new Option();
  #size = 1;

  constructor(id: string, onPick: (size: number) => void) {
    const pick = (size: number) => size >= 1 && size <= LARGEST_SIZE && onPick(size);
    for (let size = 1; size <= LARGEST_SIZE; size++) {
      this.#list.add(new Option(`${size} × ${size}`, `${size}`));
    }
    this.#list.setAttribute("aria-label", "Board size");
    this.#list.addEventListener("change", () => pick(Number(this.#list.value)));
    this.#smaller.addEventListener("click", () => pick(this.#size - 1));
    this.#larger.addEventListener("click", () => pick(this.#size + 1));
    part(id).append(this.#smaller, this.#list, this.#larger);
  }

  show(rows: number, columns = rows): void {
    this.#size = Math.max(rows, columns);
    if (rows === columns) {
      this.#oblong.remove();
      this.#list.value = `${rows}`;
    } else {
      this.#oblong.text = `${rows} × ${columns}`;
      this.#list.add(this.#oblong, 0);
      this.#oblong.selected = true;
    }
    enable(this.#smaller, this.#size > 1);
    enable(this.#larger, this.#size < LARGEST_SIZE);
  }
}
