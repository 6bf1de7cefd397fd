// Starts the library, and keeps the tabs, the address and the view on show in step.

import * as address from "./address.ts";
import { enable, onClick, part } from "./dom.ts";
import { Game } from "./game.ts";
import { Library } from "./library/client.ts";
import { emptyBoard } from "./position.ts";
import { Task } from "./task.ts";
import { Browse } from "./views/browse.ts";
import { Count } from "./views/count.ts";
import { setUpPasting } from "./views/paste.ts";
import { Play } from "./views/play.ts";
import { Watch } from "./views/watch.ts";
import { notify } from "./widgets/notice.ts";
import { setUpTheme } from "./widgets/theme.ts";
import { reason, sentence } from "./words.ts";

class App {
  readonly #library: Library;
  readonly #game = new Game(() => this.#go(this.#view));
  readonly #views;
  readonly #opening = new Task(
    (message) => {
      this.#game.open(emptyBoard(8));
      this.#show("play");
      notify("This link is damaged, so here is an empty board.", message);
    },
    (isBusy) => part("main").setAttribute("aria-busy", `${isBusy}`),
  );
  #view: address.ViewName = "play";

  constructor(library: Library) {
    this.#library = library;
    this.#views = {
      play: new Play(library, this.#game),
      watch: new Watch(library, this.#game),
      browse: new Browse(library, this.#game, () => this.#go("play")),
      count: new Count(library, () => this.#go("count")),
    };
    setUpPasting(library, this.#game, () => this.#go("play"));
    address.VIEWS.forEach((view, index) => {
      onClick(`tab-${view}`, () => this.#go(view)).addEventListener("keydown", ({ key }) => {
        const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const next = by && address.VIEWS.at((index + by) % address.VIEWS.length);
        if (next) {
          this.#go(next);
          part(`tab-${next}`).focus();
        }
      });
    });
    addEventListener("hashchange", () => this.open());
  }

  /** Shows what the address names. A damaged address stays as it is, so that it can be mended. */
  open(): void {
    this.#views[this.#view].leave();
    this.#opening.start(async (signal) => {
      const place = await address.read(location.hash, this.#library, signal);
      if (place.view === "count") {
        this.#views.count.subject = place.subject;
      } else {
        this.#game.open(place.position);
      }
      this.#show(place.view);
    });
  }

  #go(view: address.ViewName): void {
    this.#opening.stop();
    this.#show(view);
    const { position } = this.#game;
    const place = view === "count" ? { view, subject: this.#views.count.subject } : { view, position };
    history.replaceState(null, "", address.write(place));
  }

  #show(view: address.ViewName): void {
    this.#views[this.#view].leave();
    this.#view = view;
    notify();
    for (const other of address.VIEWS) {
      part(other).hidden = other !== view;
      part(`tab-${other}`).setAttribute("aria-selected", `${other === view}`);
      part(`tab-${other}`).tabIndex = other === view ? 0 : -1;
    }
    enable(part("undo"), this.#game.canUndo);
    this.#views[view].show();
  }
}

async function start(): Promise<void> {
  const encoded = atob(part("library").textContent);
  const bytes = new Uint8Array(encoded.length).map((_, index) => encoded.charCodeAt(index));
  const unpacked = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  new App(new Library(await WebAssembly.compile(await unpacked.arrayBuffer()))).open();
}

setUpTheme();
start().catch((error) => {
  notify(
    "This page needs a browser from 2024 or later, with WebAssembly turned on.",
    sentence(reason(error)),
  );
});
