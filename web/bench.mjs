// Times the two targets as a user meets them: from choosing the size to the answer on the page.
// Each run has a fresh page, so it includes the browser's warming up.

import assert from "node:assert/strict";
import { launch, PAGE, published, settled } from "./tests/browser.mjs";

const RUNS = process.env.QUEENSIDE_BENCH_QUICK ? 1 : 7;
const TARGETS = [
  { name: "heat map of the empty 12 x 12 board", view: "play", size: 12, target: 200 },
  { name: "count of n = 17", view: "count", size: 17, target: 3000 },
];

/** Runs in the page. */
function timeChoice({ view, size }) {
  const [list, answer] = [`#${view}-size select`, `#${view}-answer`].map((query) =>
    document.querySelector(query),
  );
  return new Promise((resolve) => {
    const start = performance.now();
    list.value = size;
    list.dispatchEvent(new Event("change"));
    const onChange = () =>
      answer.ariaBusy === "false" && requestAnimationFrame(() => resolve(performance.now() - start));
    new MutationObserver(onChange).observe(answer, { attributes: true });
  });
}

const browser = await launch();
console.log(`Chromium ${browser.version()}, ${RUNS} runs, in milliseconds`);
const table = {};
for (const { name, view, size, target } of TARGETS) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.goto(`${PAGE}#view=${view}&size=4`);
    await settled(page);
    times.push(Math.round(await page.evaluate(timeChoice, { view, size })));
    const solutions = published("A000170", size);
    assert.equal(await page.textContent(`#${view}-figure`), solutions.toLocaleString("en"));
    if (view === "play") {
      const counts = await page.locator("#play-board .tile").allTextContents();
      assert.equal(
        counts.reduce((sum, count) => sum + BigInt(count), 0n),
        BigInt(size) * solutions,
      );
    }
    await page.close();
  }
  times.sort((one, other) => one - other);
  const median = times[Math.floor(RUNS / 2)];
  table[name] = { best: times[0], median, worst: times.at(-1), target, met: median <= target };
}
console.table(table);
await browser.close();
