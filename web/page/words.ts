import { type Position, type Square, sizeText } from "./position.ts";

const EXACT = new Intl.NumberFormat("en");
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const UNITS = [
  ["year", 31_557_600],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

export function exact(count: bigint | number): string {
  return EXACT.format(count);
}

/** Such as "1.2M". */
export function short(count: bigint): string {
  return SHORT.format(count);
}

export function plural(count: bigint | number, noun: string): string {
  return Number(count) === 1 ? noun : `${noun}s`;
}

export function counted(count: bigint | number, noun: string): string {
  return `${exact(count)} ${plural(count, noun)}`;
}

/** To two figures, such as "3.5 hours". */
export function duration(seconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ["millisecond", 0.001];
  const amount = ROUGH.format(Math.max(1, seconds / length));
  return `${amount} ${plural(Number(amount), unit)}`;
}

export function name([row, column]: Square): string {
  return `${row},${column}`;
}

/** The library's messages have no capital and no full stop. */
export function sentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}${/[.?!]$/.test(words) ? "" : "."}`;
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : `${error}`;
}

/** The command line that does `verb` for the position. */
export function command(verb: string, position: Position): string {
  return [
    `queenside ${verb} ${sizeText(position)}`,
    ...(position.piece === "queen" ? [] : [`--piece ${position.piece}`]),
    ...position.queens.map((square) => `--place ${name(square)}`),
    ...position.forbidden.map((square) => `--forbid ${name(square)}`),
  ].join(" ");
}

/** Such as "2 queens and 1 forbidden square". */
export function contents({ queens, forbidden, piece }: Position): string {
  const parts = [
    queens.length > 0 && counted(queens.length, piece),
    forbidden.length > 0 && counted(forbidden.length, "forbidden square"),
  ];
  return parts.filter(Boolean).join(" and ");
}
