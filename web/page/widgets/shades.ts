const SHADES = 6;

/** The shades of a heat map, spread from the least count above zero to the greatest. */
export class Shades {
  readonly least: bigint;
  readonly most: bigint;

  constructor(counts: readonly bigint[]) {
    const used = counts.filter((count) => count > 0n).sort((one, other) => Number(one - other));
    this.least = used[0] ?? 0n;
    this.most = used.at(-1) ?? 0n;
  }

  /** A class of board.css: `shade-0` for none, and then up to `shade-6`. */
  of(count: bigint): string {
    const range = Number(this.most - this.least);
    const share = range === 0 ? 0.7 : Number(count - this.least) / range;
    return `shade-${count === 0n ? 0 : 1 + Math.round(share * (SHADES - 1))}`;
  }
}
