import type { Library } from "../library/client.ts";
import { type Position, type Square, squareAt, toggled } from "../position.ts";

/** Drawing with equal chances means counting first, which gets this long. */
const PATIENCE_MS = 1500;
/** After that, so many random squares are tried as the next move. */
const TRIES = 5;

/** A completion chosen at random, if the position has one. */
export async function randomCompletion(
  library: Library,
  signal: AbortSignal,
  position: Position,
): Promise<Square[] | undefined> {
  const below = (bound: number) => Math.floor(Math.random() * bound);
  const impatience = AbortSignal.timeout(PATIENCE_MS);
  try {
    return await library.long(AbortSignal.any([signal, impatience]), "sample", position, below(2 ** 32));
  } catch (error) {
    if (error !== impatience.reason) {
      throw error;
    }
  }
  const { statuses } = await library.quick(signal, "inspect", position);
  const safe = statuses.flatMap((status, index) => (status === "safe" ? [squareAt(position, index)] : []));
  for (let tries = 0; tries < TRIES; tries++) {
    const square = safe[below(safe.length)];
    const queens = square && (await library.long(signal, "find", toggled(position, "queens", square)));
    if (queens) {
      return queens;
    }
  }
  return library.long(signal, "find", position);
}
