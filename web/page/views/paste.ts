// Reading a board from text, in a dialog or by pasting anywhere on the page.

import { byId, onClick, part } from "../dom.ts";
import type { Game } from "../game.ts";
import type { Library } from "../library/client.ts";
import { sizeText } from "../position.ts";
import { Task } from "../task.ts";
import { notify } from "../widgets/notice.ts";
import { exact, sentence } from "../words.ts";

export function setUpPasting(library: Library, game: Game, showPlay: () => void): void {
  const dialog = byId("paste", HTMLDialogElement);
  const field = byId("paste-text", HTMLTextAreaElement);
  const reading = new Task((message) => {
    part("paste-problem").textContent = message;
    dialog.showModal();
  });
  const read = () =>
    reading.start(async (signal) => {
      const { position, boards, notes } = await library.long(
        signal,
        "read",
        field.value,
        sizeText(game.position),
      );
      dialog.close();
      game.move(position);
      showPlay();
      if (boards > 1 || notes) {
        const headline = boards > 1 ? `This is the first of ${exact(boards)} boards in the text.` : "Note:";
        notify(headline, notes && sentence(notes));
      }
    });

  onClick("paste-open", () => {
    part("paste-problem").textContent = "";
    dialog.showModal();
    field.select();
  });
  onClick("paste-read", read);
  onClick("paste-cancel", () => {
    reading.stop();
    dialog.close();
  });
  dialog.addEventListener("cancel", () => reading.stop());
  addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (text && !dialog.open) {
      field.value = text;
      read();
    }
  });
}
