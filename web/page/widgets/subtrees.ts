import { html } from "../dom.ts";
import type { Subtree } from "../library/calls.ts";
import { Shades } from "./shades.ts";

/** The rows of a table with a cell for each pair of columns in rows 0 and 1. */
export function subtreeRows(size: number, subtrees: readonly Subtree[], isComplete: boolean): HTMLElement[] {
  const shades = new Shades(subtrees.map(({ total }) => total));
  const totals = new Map(subtrees.map(({ row0, row1 = 0, total }) => [row0 * size + row1, total]));
  const cell = (first: number, second: number) => {
    const total = totals.get(first * size + second);
    return total === undefined
      ? html("td", isComplete ? { class: "attacked", "aria-label": "attacked" } : {})
      : html("td", { class: shades.of(total) }, `${total}`);
  };
  const columns = Array.from({ length: size }, (_, column) => column);
  const heading = (scope: string, column: number) => html("th", { scope }, `${column}`);
  const row = (first: number) =>
    html("tr", {}, heading("row", first), ...columns.map((second) => cell(first, second)));
  return [
    html("tr", {}, html("td"), ...columns.map((column) => heading("col", column))),
    ...columns.map(row),
  ];
}
