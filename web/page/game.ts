import { emptyBoard, type Position } from "./position.ts";

/** The position that Play, Watch and Browse share, with its history. */
export class Game {
  #position = emptyBoard(8);
  readonly #past: Position[] = [];
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get position(): Position {
    return this.#position;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  /** Starts from `position`, with no history and no announcement. */
  open(position: Position): void {
    this.#position = position;
    this.#past.length = 0;
  }

  move(position: Position): void {
    if (JSON.stringify(position) !== JSON.stringify(this.#position)) {
      this.#past.push(this.#position);
    }
    this.#position = position;
    this.#onChange();
  }

  undo(): void {
    this.#position = this.#past.pop() ?? this.#position;
    this.#onChange();
  }
}
