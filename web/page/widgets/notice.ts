import { html, part } from "../dom.ts";

/** Shows a message above the view, or with no arguments takes it away. */
export function notify(headline = "", detail = ""): void {
  part("notice").replaceChildren(...(headline ? [html("strong", {}, headline), ` ${detail}`] : []));
}
