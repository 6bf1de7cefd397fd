import { html, part } from "../dom.ts";
import type { Game } from "../game.ts";
import { cleared, isBlank } from "../position.ts";
import { contents } from "../words.ts";

/** Says that a view starts from the board in Play, if that is not empty. */
export function showStart(id: string, game: Game): void {
  const { position } = game;
  const clear = html("button", { type: "button", class: "link" }, "Clear the board");
  clear.addEventListener("click", () => game.move(cleared(position)));
  part(id).replaceChildren(
    ...(isBlank(position) ? [] : [`Starting from your ${contents(position)}. `, clear]),
  );
}
