// The chessboard. It draws what it is told, and says which square was chosen.

import { html, icon, part, svg } from "../dom.ts";
import type { Status } from "../library/calls.ts";
import { emptyBoard, indexOf, type Position, type Square, squareAt } from "../position.ts";
import { counted, exact, name, short } from "../words.ts";
import { Shades } from "./shades.ts";

/** Ways to single a square out, with what a screen reader says of each. */
const MARKS = {
  conflict: "in conflict",
  hint: "hint",
  latest: "latest move",
  lifted: "queen taken back",
  dead: "in a row with no safe square",
  given: "given",
  solved: "part of a solution",
};
export type Mark = keyof typeof MARKS;

export interface Scene {
  position: Position;
  /** Without these, only the position's own queens and forbidden squares are drawn. */
  statuses?: readonly Status[] | undefined;
  /** The completions through each square. */
  counts?: readonly bigint[] | undefined;
  marks?: readonly (readonly [Mark, Square])[];
  attacks?: readonly (readonly [Square, Square])[] | undefined;
}

export interface Handlers {
  choose(square: Square): void;
  forbid(square: Square): void;
  empty(square: Square): void;
}

/** More lines than this would only hide the board. Every queen in conflict is still marked. */
const MOST_LINES = 100;
/** Below this width of a digit, in pixels, counts are rounded. */
const NARROWEST_DIGIT = 5.5;

export function glyph(piece: string): string {
  return piece === "bishop" ? "bishop" : "queen";
}

export function isDark({ rows }: Position, [row, column]: Square): boolean {
  return (rows - row + column) % 2 === 1;
}

export class Board {
  readonly #root: HTMLElement;
  readonly #grid: HTMLElement;
  readonly #lines = svg("svg", { class: "lines", "aria-hidden": "true" });
  readonly #isInteractive: boolean;
  #cells: HTMLElement[] = [];
  /** What each cell shows, so that only a change redraws it. */
  #drawn: string[] = [];
  #scene: Scene = { position: emptyBoard(0) };

  constructor(id: string, label: string, handlers?: Handlers) {
    this.#root = part(id);
    this.#isInteractive = handlers !== undefined;
    this.#grid = html("div", { class: "squares", role: handlers ? "grid" : "table", "aria-label": label });
    new ResizeObserver(() => this.draw(this.#scene)).observe(this.#root);
    if (handlers) {
      this.#listen(handlers);
    }
  }

  draw(scene: Scene): void {
    const { position, counts } = scene;
    if (position.rows !== this.#scene.position.rows || position.columns !== this.#scene.position.columns) {
      this.#lay(position);
    }
    this.#scene = scene;
    const statuses = scene.statuses ?? this.#ownStatuses();
    const marks = this.#cells.map(() => new Set<Mark>());
    for (const [mark, square] of scene.marks ?? []) {
      marks[indexOf(position, square)]?.add(mark);
    }
    const shades = new Shades(counts?.filter((_, index) => statuses[index] === "safe") ?? []);
    const digits = `${shades.most}`.length;
    const isRounded =
      digits > 4 && (0.8 * this.#grid.clientWidth) / position.columns < digits * NARROWEST_DIGIT;
    this.#root.style.setProperty("--digits", `${isRounded ? 4.4 : digits}`);

    this.#cells.forEach((cell, index) => {
      const status = statuses[index];
      const count = status === "safe" ? counts?.[index] : undefined;
      const own = [...(marks[index] ?? [])];
      const label = [
        name(squareAt(position, index)),
        status === "queen" ? position.piece : status,
        count !== undefined && counted(count, "completion"),
        ...own.map((mark) => MARKS[mark]),
      ];
      cell.setAttribute("aria-label", label.filter(Boolean).join(", "));
      cell.className = ["square", status, ...own].join(" ");

      const tile = count === undefined ? [] : [shades.of(count), isRounded ? short(count) : `${count}`];
      const figure = status === "queen" || own.includes("lifted") ? glyph(position.piece) : undefined;
      const content = [figure, status === "forbidden", count, ...tile].join();
      if (this.#drawn[index] !== content) {
        this.#drawn[index] = content;
        cell.title = count === undefined ? "" : exact(count);
        if (figure || status === "forbidden") {
          cell.replaceChildren(icon(figure ?? "cross"));
        } else {
          cell.replaceChildren(...(tile[1] ? [html("span", { class: `tile ${tile[0]}` }, tile[1])] : []));
        }
      }
    });
    this.#lines.replaceChildren(...(scene.attacks ?? []).slice(0, MOST_LINES).map(attackLine));
  }

  #ownStatuses(): (Status | undefined)[] {
    const { position } = this.#scene;
    const statuses: (Status | undefined)[] = [];
    for (const square of position.forbidden) {
      statuses[indexOf(position, square)] = "forbidden";
    }
    for (const square of position.queens) {
      statuses[indexOf(position, square)] = "queen";
    }
    return statuses;
  }

  #lay(position: Position): void {
    const { rows, columns } = position;
    const hadFocus = this.#grid.contains(document.activeElement);
    this.#cells = Array.from({ length: rows * columns }, (_, index) => {
      const cell = html("div", { role: this.#isInteractive ? "gridcell" : "cell" });
      cell.toggleAttribute("data-dark", isDark(position, squareAt(position, index)));
      if (this.#isInteractive) {
        cell.tabIndex = index === 0 ? 0 : -1;
      }
      return cell;
    });
    this.#drawn = [];
    const row = (_: unknown, row: number) =>
      html("div", { role: "row" }, ...this.#cells.slice(row * columns, (row + 1) * columns));
    this.#grid.replaceChildren(...Array.from({ length: rows }, row));
    const numbers = (side: string, length: number) =>
      html(
        "div",
        { class: side, "aria-hidden": "true" },
        ...Array.from({ length }, (_, n) => html("span", {}, `${n}`)),
      );
    this.#lines.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    this.#root.style.setProperty("--rows", `${rows}`);
    this.#root.style.setProperty("--columns", `${columns}`);
    const edges = [numbers("files", columns), numbers("ranks", rows)];
    this.#root.replaceChildren(html("div", { class: "frame" }, ...edges, this.#grid, this.#lines));
    if (hadFocus) {
      this.#cells[0]?.focus();
    }
  }

  #listen(handlers: Handlers): void {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      action: (event: HTMLElementEventMap[Type], square: Square) => void,
    ) =>
      this.#grid.addEventListener(type, (event) => {
        const index = this.#cells.findIndex((cell) => event.composedPath().includes(cell));
        if (index >= 0) {
          action(event, squareAt(this.#scene.position, index));
        }
      });
    on("click", (_, square) => handlers.choose(square));
    on("contextmenu", (event, square) => {
      event.preventDefault();
      handlers.forbid(square);
    });
    on("focusin", ({ target }) => {
      for (const cell of this.#cells) {
        cell.tabIndex = cell === target ? 0 : -1;
      }
    });
    on("keydown", (event, square) => {
      const [row, column] = square;
      const action = {
        arrowup: () => this.#focus(row - 1, column),
        arrowdown: () => this.#focus(row + 1, column),
        arrowleft: () => this.#focus(row, column - 1),
        arrowright: () => this.#focus(row, column + 1),
        home: () => this.#focus(row, 0),
        end: () => this.#focus(row, this.#scene.position.columns - 1),
        enter: () => handlers.choose(square),
        " ": () => handlers.choose(square),
        x: () => handlers.forbid(square),
        delete: () => handlers.empty(square),
        backspace: () => handlers.empty(square),
      }[event.key.toLowerCase()];
      if (action && !(event.ctrlKey || event.metaKey || event.altKey)) {
        event.preventDefault();
        action();
      }
    });
  }

  #focus(row: number, column: number): void {
    const { position } = this.#scene;
    if (column >= 0 && column < position.columns) {
      this.#cells[indexOf(position, [row, column])]?.focus();
    }
  }
}

/** A line between two queens that stops short of both. */
function attackLine([from, to]: readonly [Square, Square]): SVGElement {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const gap = 0.38 / Math.hypot(down, across);
  const at = (share: number) => `${from[1] + 0.5 + across * share} ${from[0] + 0.5 + down * share}`;
  return svg("path", { d: `M${at(gap)}L${at(1 - gap)}` });
}
