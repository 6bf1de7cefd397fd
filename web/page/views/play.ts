// Play: set a position up, and see how many completions go through each square.

import { byId, enable, onClick, part, saveSvg } from "../dom.ts";
import type { Game } from "../game.ts";
import type { Heat, Inspection } from "../library/calls.ts";
import { type Library, pause } from "../library/client.ts";
import {
  cleared,
  emptied,
  emptyBoard,
  isBlank,
  type Position,
  type Square,
  sizeText,
  toggled,
} from "../position.ts";
import { Task } from "../task.ts";
import { Board, type Mark } from "../widgets/board.ts";
import { Shades } from "../widgets/shades.ts";
import { SizePicker } from "../widgets/size.ts";
import { command, counted, duration, exact, plural, sentence } from "../words.ts";
import { randomCompletion } from "./completion.ts";
import { hint } from "./hint.ts";

/** A heat map is given up if, after a trial, it looks like taking longer than the patience. */
const TRIAL_MS = 2500;
const PATIENCE_S = 30;
/** The library reports progress in steps of this size. */
const LEAST_FRACTION = 1e-4;

export class Play {
  readonly #library: Library;
  readonly #game: Game;
  readonly #board: Board;
  readonly #size: SizePicker;
  readonly #bar = byId("play-progress", HTMLProgressElement);
  readonly #counting = new Task(
    (message) => this.#answer("No count", "", message),
    (isBusy) => this.#onBusy(isBusy),
  );
  readonly #errand = new Task((message) => this.#advise(message));
  #inspection: Inspection | undefined;
  #heat: Heat | undefined;
  #hinted: Square | undefined;
  /** The latest random completion and its start, so that asking again gives another. */
  #completed: { from: Position; to: Position } | undefined;

  constructor(library: Library, game: Game) {
    this.#library = library;
    this.#game = game;
    const forbidding = byId("tool-forbid", HTMLInputElement);
    this.#board = new Board("play-board", "Chessboard", {
      choose: (square) =>
        game.move(toggled(game.position, forbidding.checked ? "forbidden" : "queens", square)),
      forbid: (square) => game.move(toggled(game.position, "forbidden", square)),
      empty: (square) => game.move(emptied(game.position, square)),
    });
    this.#size = new SizePicker("play-size", (size) => game.move(emptyBoard(size)));
    const undo = onClick("undo", () => game.undo());
    onClick("reset", () => game.move(cleared(game.position)));
    onClick("hint", () => this.#hint());
    onClick("complete", () => this.#complete());
    onClick("play-anyway", () => this.#count(Number.POSITIVE_INFINITY));
    onClick("save", () => this.#save());
    onClick("share", () => this.#share());
    addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
      const isTyping = target instanceof HTMLTextAreaElement;
      if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !isTyping && !part("play").hidden) {
        undo.click();
      }
    });
  }

  show(): void {
    const { position } = this.#game;
    this.#inspection = this.#heat = this.#hinted = undefined;
    this.#size.show(position.rows, position.columns);
    enable(part("reset"), !isBlank(position));
    this.#advise("");
    this.#draw();
    this.#count(PATIENCE_S);
  }

  leave(): void {
    this.#counting.stop();
    this.#errand.stop();
  }

  #count(patience: number): void {
    const { position } = this.#game;
    part("play-slow").hidden = true;
    this.#answer("…", "", "");
    this.#counting.start(async (signal) => {
      const inspection = await this.#library.quick(signal, "inspect", position);
      this.#inspection = inspection;
      this.#draw();
      if (inspection.flaw) {
        const conflicts = Math.max(1, inspection.attacks.length);
        this.#answer(exact(conflicts), plural(conflicts, "conflict"), sentence(inspection.flaw), "bad");
      } else if (inspection.isSolution) {
        this.#answer(
          "Solved",
          "",
          `${counted(position.queens.length, position.piece)}, and none attacks another.`,
          "good",
        );
      } else {
        this.#bar.value = 0;
        const heat = this.#library.long(signal, "heatmap", position, ({ fraction }) => {
          this.#bar.value = fraction;
        });
        this.#heat = await Promise.race([heat, this.#loseHope(signal, patience)]);
        this.#draw();
        if (this.#heat) {
          this.#tell(this.#heat.total);
        }
      }
    });
  }

  /** Ends, with an explanation, once the count looks like taking too long. */
  async #loseHope(signal: AbortSignal, patience: number): Promise<undefined> {
    const start = performance.now();
    let seconds = 0;
    do {
      await pause(signal, TRIAL_MS);
      seconds = (performance.now() - start) / 1000 / Math.max(this.#bar.value, LEAST_FRACTION);
    } while (seconds * (1 - this.#bar.value) <= patience);
    const time = `${this.#bar.value < LEAST_FRACTION ? "more than" : "about"} ${duration(seconds)}`;
    this.#answer(
      "Too big",
      "to count here",
      `At this pace it would take ${time}. Each queen you place makes it quicker.`,
    );
    part("play-command").textContent = command("heatmap", this.#game.position);
    part("play-slow").hidden = false;
    return undefined;
  }

  #tell(total: bigint): void {
    const { position } = this.#game;
    const noun = isBlank(position) ? "solution" : "completion";
    if (total > 0n) {
      this.#answer(
        exact(total),
        plural(total, noun),
        `Each number counts the ${noun}s with a ${position.piece} on that square.`,
      );
    } else {
      const why = isBlank(position)
        ? "This board is too small."
        : "Nothing is under attack, but this is a dead end.";
      this.#answer("0", `${noun}s`, why, "bad");
    }
  }

  #answer(figure: string, noun: string, detail: string, mood = ""): void {
    part("play-figure").textContent = figure;
    part("play-noun").textContent = noun;
    part("play-detail").textContent = detail;
    part("play-answer").dataset.mood = mood;
  }

  #advise(words: string): void {
    part("advice").textContent = words;
  }

  #onBusy(isBusy: boolean): void {
    part("play-answer").setAttribute("aria-busy", `${isBusy}`);
    this.#bar.hidden = !isBusy;
  }

  #draw(): void {
    const { position } = this.#game;
    const { statuses, attacks = [], isSolution } = this.#inspection ?? {};
    const marked = (mark: Mark, squares: readonly Square[]) =>
      squares.map((square) => [mark, square] as const);
    const marks = [
      ...marked("conflict", attacks.flat()),
      ...marked("solved", isSolution ? position.queens : []),
      ...marked("hint", this.#hinted ? [this.#hinted] : []),
    ];
    const counts = this.#heat?.counts;
    this.#board.draw({ position, statuses, counts, attacks, marks });
    const { least, most } = new Shades(counts?.filter((_, index) => statuses?.[index] === "safe") ?? []);
    part("least").textContent = least < most ? exact(least) : "few";
    part("most").textContent = least < most ? exact(most) : "many";
  }

  #hint(): void {
    const { position } = this.#game;
    this.#advise("Looking…");
    this.#errand.start(async (signal) => {
      const inspection = await this.#library.quick(signal, "inspect", position);
      const { words, square } = await hint(this.#library, signal, position, inspection, this.#heat);
      this.#hinted = square;
      this.#advise(words);
      this.#draw();
    });
  }

  #complete(): void {
    const { position } = this.#game;
    const from = this.#completed?.to === position ? this.#completed.from : position;
    this.#advise("Looking…");
    this.#errand.start(async (signal) => {
      const queens = await randomCompletion(this.#library, signal, from);
      if (queens) {
        this.#completed = { from, to: { ...from, queens } };
        this.#game.move(this.#completed.to);
      } else {
        this.#advise("This board has no completion. A hint says what to change.");
      }
    });
  }

  #save(): void {
    const { position } = this.#game;
    this.#advise("");
    this.#errand.start(async (signal) => {
      const picture = this.#heat?.svg ?? (await this.#library.quick(signal, "diagram", position));
      saveSvg(`queens-${sizeText(position)}.svg`, picture);
    });
  }

  #share(): void {
    this.#errand.start(async () => {
      try {
        await navigator.clipboard.writeText(location.href);
        this.#advise("The link to this position is copied.");
      } catch {
        this.#advise("The address bar holds this position: copy it from there.");
      }
    });
  }
}
