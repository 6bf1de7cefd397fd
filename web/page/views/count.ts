// Count: one size with its subtrees, or the table of small sizes.

import type { Subject } from "../address.ts";
import { byId, html, onClick, part } from "../dom.ts";
import type { Progress, Subtree } from "../library/calls.ts";
import type { Library } from "../library/client.ts";
import { Task } from "../task.ts";
import { SizePicker } from "../widgets/size.ts";
import { subtreeRows } from "../widgets/subtrees.ts";
import { counted, duration, exact, plural } from "../words.ts";

const TABLE_SIZES = 12;
/** Above this size the page estimates the time, and waits to be told to count. */
const LARGEST_UNASKED = 18;
/** A count that would take longer is left to the command line. */
const LONGEST_S = 3600;
/** The subtree engine takes minutes here above this size. */
const LARGEST_BY_SUBTREES = 18;

export class Count {
  subject: Subject = 12;
  readonly #library: Library;
  readonly #size: SizePicker;
  readonly #bar = byId("count-progress", HTMLProgressElement);
  readonly #task = new Task(
    (message) => this.#answer("No count", "", message),
    (isBusy) => this.#onBusy(isBusy),
  );
  /** The total of the size on show, once it is known. */
  #solutions: bigint | undefined;

  constructor(library: Library, onChange: () => void) {
    this.#library = library;
    let latestSize = 12;
    const choose = (subject: Subject) => {
      latestSize = this.subject === "table" ? latestSize : this.subject;
      this.subject = subject;
      onChange();
    };
    this.#size = new SizePicker("count-size", choose);
    part("count-one").addEventListener("change", () => choose(latestSize));
    part("count-table").addEventListener("change", () => choose("table"));
    onClick("count-run", () => (this.#task.isRunning ? this.#stop() : this.#count()));
    onClick("by-subtrees", () => this.#confirm());
  }

  show(): void {
    const { subject } = this;
    byId(subject === "table" ? "count-table" : "count-one", HTMLInputElement).checked = true;
    part("count-size").hidden = part("subtrees").hidden = subject === "table";
    part("sizes").hidden = subject !== "table";
    part("count-command").textContent = `queenside ${subject === "table" ? `1..${TABLE_SIZES}` : subject}`;
    if (subject !== "table") {
      this.#size.show(subject);
    }
    if (subject !== "table" && subject > LARGEST_UNASKED) {
      this.#estimate(subject);
    } else {
      this.#count();
    }
  }

  leave(): void {
    this.#task.stop();
  }

  #clear(detail: string): void {
    this.#solutions = undefined;
    this.#answer("…", "", detail);
    this.#bar.value = 0;
    part("count-meter").hidden = false;
    part("by-subtrees").hidden = true;
    for (const id of ["count-units", "subtree-note", "subtree-table", "size-rows"]) {
      part(id).replaceChildren();
    }
  }

  #count(): void {
    const { subject } = this;
    this.#clear("Counting.");
    this.#task.start((signal) =>
      subject === "table" ? this.#tabulate(signal) : this.#countOne(signal, subject),
    );
  }

  #stop(): void {
    this.#task.stop();
    if (this.#solutions === undefined) {
      this.#answer("Stopped", "", "The count did not finish, so there is no total.");
    }
  }

  async #countOne(signal: AbortSignal, size: number): Promise<void> {
    const usesSubtrees = (await this.#library.quick(signal, "engine", size)) === "subtree";
    const start = performance.now();
    const unit = usesSubtrees ? "subtree" : "block";
    if (!usesSubtrees) {
      this.#explainBlocks(size);
    }
    const { solutions, unique, engine } = await this.#library.long(signal, "count", size, this.#meter(unit));
    const time = duration((performance.now() - start) / 1000);
    this.#solutions = solutions;
    const detail = `${exact(unique)} unique, up to turns and mirrors. Counted in ${time} by the ${engine} engine.`;
    this.#answer(exact(solutions), plural(solutions, "solution"), detail);
    if (usesSubtrees) {
      this.#showSubtrees(size, await this.#library.long(signal, "subtrees", size, () => {}), true);
    } else {
      part("by-subtrees").hidden = size > LARGEST_BY_SUBTREES;
    }
  }

  #explainBlocks(size: number): void {
    const elsewhere =
      size > LARGEST_BY_SUBTREES ? ` For their totals, run: queenside ${size} --subtrees` : "";
    part("subtree-note").textContent =
      `At this size the colour engine is far faster. It joins the queens on light squares with those on dark ones, and visits no subtrees.${elsewhere}`;
  }

  /** Counts again by subtrees, which shows their totals and checks the colour engine's. */
  #confirm(): void {
    const size = Number(this.subject);
    this.#task.start(async (signal) => {
      const [meter, finished] = [this.#meter("subtree"), [] as Subtree[]];
      const all = await this.#library.long(signal, "subtrees", size, (news) => {
        if ("total" in news) {
          finished.push(news);
        } else {
          meter(news);
          this.#showSubtrees(size, finished, false);
        }
      });
      this.#showSubtrees(size, all, true);
      part("by-subtrees").hidden = true;
    });
  }

  async #tabulate(signal: AbortSignal): Promise<void> {
    for (let size = 1; size <= TABLE_SIZES; size++) {
      const meter = this.#meter("subtree", ` of size ${size}`);
      const { solutions, unique } = await this.#library.long(signal, "count", size, meter);
      const cells = [solutions, unique].map((count) => html("td", {}, exact(count)));
      part("size-rows").append(html("tr", {}, html("th", { scope: "row" }, `${size} × ${size}`), ...cells));
    }
    this.#answer(`1 to ${TABLE_SIZES}`, "", "Unique solutions count once for all their turns and mirrors.");
  }

  #estimate(size: number): void {
    this.#clear("Timing a sample of the work.");
    this.#explainBlocks(size);
    this.#bar.removeAttribute("value");
    this.#task.start(async (signal) => {
      const seconds = await this.#library.long(signal, "estimate", size);
      const verdict = seconds > LONGEST_S ? "That is too long for a tab. " : "";
      const detail = `A rough figure, from a sample of the work. ${verdict}The command line is many times faster.`;
      this.#answer(`About ${duration(seconds)}`, "in this tab", detail);
      if (seconds > LONGEST_S) {
        part("count-meter").hidden = true;
        part("count-command").textContent = `queenside ${size} --checkpoint ${size}.qs`;
      }
    });
  }

  #meter(unit: string, suffix = ""): (progress: Progress) => void {
    return ({ fraction, unitsDone, units }) => {
      this.#bar.value = fraction;
      part("count-units").textContent = `${exact(unitsDone)} of ${counted(units, unit)}${suffix}`;
    };
  }

  #showSubtrees(size: number, subtrees: Subtree[], isComplete: boolean): void {
    part("subtree-table").replaceChildren(...subtreeRows(size, subtrees, isComplete));
    const sum = exact(subtrees.reduce((sum, { total }) => sum + total, 0n));
    part("subtree-note").textContent =
      `The solutions for each column of the queen in row 0 (down) and in row 1 (across). Mirror images are equal, so only half are searched. ${isComplete ? "They add" : "So far they add"} up to ${sum}.`;
  }

  #answer(figure: string, noun: string, detail: string): void {
    part("count-figure").textContent = figure;
    part("count-noun").textContent = noun;
    part("count-detail").textContent = detail;
  }

  #onBusy(isBusy: boolean): void {
    part("count-run").textContent = isBusy ? "Stop" : this.#solutions === undefined ? "Count" : "Count again";
    part("count-answer").setAttribute("aria-busy", `${isBusy}`);
    if (!isBusy && this.#bar.position < 0) {
      this.#bar.value = 0;
    }
  }
}
