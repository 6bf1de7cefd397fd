import { svg } from "../dom.ts";
import { type Position, squareAt } from "../position.ts";
import { glyph, isDark } from "./board.ts";

/** A small picture of a position. */
export function thumbnail(position: Position): SVGElement {
  const { rows, columns, piece, queens } = position;
  const squares = Array.from({ length: rows * columns }, (_, index) => squareAt(position, index));
  const dark = squares.filter((square) => isDark(position, square));
  return svg(
    "svg",
    { class: "thumbnail", viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" },
    svg("rect", { width: columns, height: rows }),
    svg("path", { d: dark.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("") }),
    ...queens.map(([y, x]) => svg("use", { href: `#icon-${glyph(piece)}`, x, y, width: 1, height: 1 })),
  );
}
