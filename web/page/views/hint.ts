import type { Heat, Inspection } from "../library/calls.ts";
import type { Library } from "../library/client.ts";
import { emptied, holds, type Position, type Square, squareAt } from "../position.ts";
import { Shades } from "../widgets/shades.ts";
import { counted, exact, name } from "../words.ts";

export interface Hint {
  words: string;
  square?: Square;
}

/** The square with the most completions, or else the latest move that stands in the way of all. */
export async function hint(
  library: Library,
  signal: AbortSignal,
  position: Position,
  { statuses, attacks, isSolution }: Inspection,
  heat: Heat | undefined,
): Promise<Hint> {
  const { piece, queens, forbidden } = position;
  if (isSolution) {
    return { words: "The board is solved. Take a piece off to look for another way." };
  }
  const attacker = queens.findLast((queen) => holds(attacks.flat(), queen));
  if (attacker) {
    return { words: `Take the ${piece} off ${name(attacker)}: it is under attack.`, square: attacker };
  }
  if (heat && heat.total > 0n) {
    const counts = heat.counts.map((count, index) => (statuses[index] === "safe" ? count : 0n));
    const most = new Shades(counts).most;
    const square = squareAt(position, counts.indexOf(most));
    return {
      words: `Try ${name(square)}. It keeps ${exact(most)} of ${counted(heat.total, "completion")}.`,
      square,
    };
  }
  const find = (start: Position) => library.long(signal, "find", start);
  const square = heat ? undefined : (await find(position))?.find((square) => !holds(queens, square));
  if (square) {
    return { words: `Try ${name(square)}. The board can be completed from there.`, square };
  }
  for (const square of [...forbidden, ...queens].reverse()) {
    if (await find(emptied(position, square))) {
      const move = holds(queens, square) ? `Take the ${piece} off` : "Allow";
      return { words: `${move} ${name(square)}, and the board can be completed again.`, square };
    }
  }
  const canGoBack = queens.length + forbidden.length > 1;
  return {
    words: canGoBack ? "No single change rescues this board. Undo a few moves." : "Try another size.",
  };
}
