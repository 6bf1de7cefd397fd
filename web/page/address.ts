// The part of the address after #, such as `size=8&queens=0,3+2,2` or `view=count&size=17`.

import type { Library } from "./library/client.ts";
import { type Position, type Square, sizeText } from "./position.ts";
import { name } from "./words.ts";

export const VIEWS = ["play", "watch", "browse", "count"] as const;
export type ViewName = (typeof VIEWS)[number];

/** What the Count view counts: one size, or the table of small ones. */
export type Subject = number | "table";

export type Address =
  { view: Exclude<ViewName, "count">; position: Position } | { view: "count"; subject: Subject };

const KEYS = ["view", "size", "piece", "queens", "forbid"];
const TABLE = "1..12";

export function write(address: Address): string {
  if (address.view === "count") {
    return `#view=count&size=${address.subject === "table" ? TABLE : address.subject}`;
  }
  const { view, position } = address;
  const list = (squares: readonly Square[]) => squares.map(name).join("+");
  const parts = [
    ["view", view === "play" ? "" : view],
    ["size", sizeText(position)],
    ["piece", position.piece === "queen" ? "" : position.piece],
    ["queens", list(position.queens)],
    ["forbid", list(position.forbidden)],
  ];
  return `#${parts.flatMap(([key, value]) => (value ? `${key}=${value}` : [])).join("&")}`;
}

function quoted(text: string): string {
  return `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;
}

/** Rejects with the reason if any part cannot be understood. */
export async function read(hash: string, library: Library, signal: AbortSignal): Promise<Address> {
  const parts = new URLSearchParams(hash.slice(1));
  for (const [key, value] of parts) {
    if (!KEYS.includes(key)) {
      throw new Error(`it has an unknown part, ${quoted(key)}`);
    }
    if (parts.getAll(key).length > 1 || value === "") {
      throw new Error(`it must give ${quoted(key)} exactly one value`);
    }
  }
  const get = (key: string, otherwise = "") => parts.get(key) ?? otherwise;
  const view = VIEWS.find((view) => view === get("view", "play"));
  if (!view) {
    throw new Error(`there is no view called ${quoted(get("view"))}`);
  }
  const isTable = view === "count" && get("size") === TABLE;
  const size = isTable ? "12" : get("size", "8");
  const position = await library.quick(
    signal,
    "locate",
    size,
    get("piece", "queen"),
    get("queens"),
    get("forbid"),
  );
  if (view !== "count") {
    return { view, position };
  }
  if (position.rows !== position.columns || ["piece", "queens", "forbid"].some((key) => parts.has(key))) {
    throw new Error("Count takes the size of a square board, and nothing else");
  }
  return { view, subject: isTable ? "table" : position.rows };
}
