// Browse: the solutions in order, a page at a time.

import { byId, enable, html, onClick, part } from "../dom.ts";
import type { Game } from "../game.ts";
import type { Solution } from "../library/calls.ts";
import { type Library, pause } from "../library/client.ts";
import { emptyBoard } from "../position.ts";
import { Task } from "../task.ts";
import { Board } from "../widgets/board.ts";
import { SizePicker } from "../widgets/size.ts";
import { showStart } from "../widgets/start.ts";
import { thumbnail } from "../widgets/thumbnail.ts";
import { exact } from "../words.ts";

const PAGE = 12;
/** The total is left out if counting takes longer than this. */
const PATIENCE_MS = 5000;

export class Browse {
  readonly #library: Library;
  readonly #game: Game;
  readonly #board = new Board("browse-board", "The chosen solution");
  readonly #size: SizePicker;
  readonly #unique = byId("browse-unique", HTMLInputElement);
  readonly #listing = new Task(
    (message) => {
      this.#problem = message;
    },
    (isBusy) => {
      part("browse-answer").setAttribute("aria-busy", `${isBusy}`);
      this.#draw();
    },
  );
  /** A failure here is one of the listing too, which reports it. */
  readonly #counting = new Task(() => {});
  #found: Solution[] = [];
  #total: bigint | undefined;
  #problem = "";
  #chosen = 0;
  /** The buttons of the page on show. They are kept, so that the one in focus stays. */
  #buttons = new Map<Solution, HTMLElement>();

  constructor(library: Library, game: Game, showPlay: () => void) {
    this.#library = library;
    this.#game = game;
    this.#size = new SizePicker("browse-size", (size) => game.move(emptyBoard(size)));
    part("browse-kind").addEventListener("change", () => this.show());
    onClick("previous", () => this.#choose(this.#chosen - 1));
    onClick("next", () => this.#choose(this.#chosen + 1));
    onClick("previous-page", () => this.#choose(this.#pageStart - PAGE));
    onClick("next-page", () => this.#choose(this.#pageStart + PAGE));
    onClick("browse-open", () => {
      game.move({ ...game.position, queens: this.#found[this.#chosen]?.queens ?? [] });
      showPlay();
      part("tab-play").focus();
    });
  }

  show(): void {
    const { position } = this.#game;
    this.leave();
    this.#size.show(position.rows, position.columns);
    showStart("browse-start", this.#game);
    this.#found = [];
    this.#total = undefined;
    this.#problem = "";
    this.#choose(0);
    this.#counting.start(async (signal) => {
      const total = this.#library.long(signal, "tally", position, this.#unique.checked);
      this.#total = (await Promise.race([total, pause(signal, PATIENCE_MS)])) ?? this.#total;
      this.#draw();
    });
  }

  leave(): void {
    this.#listing.stop();
    this.#counting.stop();
  }

  get #pageStart(): number {
    return this.#chosen - (this.#chosen % PAGE);
  }

  /** One more than the page, to know whether another page follows. */
  get #wanted(): number {
    return Math.min(this.#pageStart + PAGE + 1, Number(this.#total ?? Number.POSITIVE_INFINITY));
  }

  #choose(index: number): void {
    this.#chosen = index;
    if (this.#found.length < this.#wanted && !this.#listing.isRunning) {
      this.#listing.start((signal) => this.#fetch(signal));
    }
    this.#draw();
  }

  async #fetch(signal: AbortSignal): Promise<void> {
    while (this.#found.length < this.#wanted) {
      const [from, to] = [this.#found.length, this.#wanted];
      await this.#library.long(
        signal,
        "list",
        this.#game.position,
        this.#unique.checked,
        from,
        to,
        (solution) => {
          this.#found.push(solution);
          this.#draw();
        },
      );
      if (this.#found.length < to) {
        this.#total = BigInt(this.#found.length);
      }
    }
  }

  #draw(): void {
    const { position } = this.#game;
    const solution = this.#found[this.#chosen];
    const marks = position.queens.map((square) => ["given", square] as const);
    this.#board.draw({ position: { ...position, queens: solution?.queens ?? position.queens }, marks });

    const waiting = this.#listing.isRunning ? "…" : this.#problem ? "No list" : "No solution";
    part("browse-figure").textContent = solution ? `No. ${exact(this.#chosen + 1)}` : waiting;
    part("browse-noun").textContent = solution && this.#total !== undefined ? `of ${exact(this.#total)}` : "";
    part("browse-detail").textContent = solution ? describe(solution) : this.#problem;
    enable(part("previous"), this.#chosen > 0);
    enable(part("next"), this.#chosen + 1 < this.#found.length);
    enable(part("previous-page"), this.#pageStart > 0);
    enable(part("next-page"), this.#pageStart + PAGE < this.#found.length);
    enable(part("browse-open"), solution !== undefined);
    this.#drawPage();
  }

  #drawPage(): void {
    const page = this.#found.slice(this.#pageStart, this.#pageStart + PAGE);
    for (const [solution, button] of this.#buttons) {
      if (!page.includes(solution)) {
        button.remove();
        this.#buttons.delete(solution);
      }
    }
    page.forEach((solution, offset) => {
      const index = this.#pageStart + offset;
      if (!this.#buttons.has(solution)) {
        const picture = thumbnail({ ...this.#game.position, queens: solution.queens });
        const button = html(
          "button",
          { type: "button", "aria-label": `Solution ${index + 1}` },
          picture,
          exact(index + 1),
        );
        button.addEventListener("click", () => this.#choose(index));
        this.#buttons.set(solution, button);
        part("gallery").append(button);
      }
      this.#buttons.get(solution)?.setAttribute("aria-current", `${index === this.#chosen}`);
    });
  }
}

function describe({ queens, classSize }: Solution): string {
  const columns = `Columns ${queens.map(([, column]) => column).join(" ")}.`;
  return classSize === undefined || classSize === 1
    ? columns
    : `${columns} Turned and mirrored, it gives ${classSize} solutions.`;
}
