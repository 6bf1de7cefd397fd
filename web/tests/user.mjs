// What the tests do to a page, and read from it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, PAGE, settled } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());

class User {
  constructor(page) {
    this.page = page;
  }

  async press(name, role = "button") {
    await this.page.getByRole(role, { name, exact: true }).click();
    await settled(this.page);
  }

  async chooseSize(size) {
    await this.page.getByRole("combobox", { name: "Board size" }).selectOption(`${size}`);
  }

  async click(square, options) {
    await this.page.locator(`.view:not([hidden]) .square[aria-label^="${square},"]`).click(options);
    await settled(this.page);
  }

  async paste(text) {
    await this.press("Paste a board");
    await this.page.getByRole("textbox").fill(text);
    await this.press("Show the board");
    await this.page
      .locator("#paste:not([open]), #paste-problem:not(:empty)")
      .first()
      .waitFor({ state: "attached" });
    await settled(this.page);
  }

  /** Waits for an element to hold a text. */
  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).waitFor();
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  headline() {
    return this.text(".view:not([hidden]) .headline");
  }

  /** What a screen reader says of each square of the board on show. */
  labels() {
    return this.page
      .locator(".view:not([hidden]) .board .square")
      .evaluateAll((all) => all.map((one) => one.ariaLabel));
  }

  /** The squares whose label has this part, such as "queen". */
  async squares(part) {
    const labels = (await this.labels()).map((label) => label.split(", "));
    return labels.filter((parts) => parts.includes(part)).map(([square]) => square);
  }

  hash() {
    return new URL(this.page.url()).hash;
  }
}

/** A test on a fresh page at `hash`, offline. Any error or request on the way fails it. */
export function visit(name, hash, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ offline: true, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    try {
      await page.goto(`${PAGE}#${hash}`);
      await settled(page);
      await body(new User(page));
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

/** Every solution as its columns, in order, by the definition and without the library. */
export function solutions(size, columns = []) {
  if (columns.length === size) {
    return [columns];
  }
  const isSafe = (next) =>
    columns.every((column, row) => ![0, columns.length - row].includes(Math.abs(column - next)));
  return [...Array(size).keys()].filter(isSafe).flatMap((next) => solutions(size, [...columns, next]));
}
