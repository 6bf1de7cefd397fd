// Takes the picture in the README again.

import { launch, PAGE, settled } from "./tests/browser.mjs";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1040, height: 680 }, reducedMotion: "reduce" });
await page.goto(`${PAGE}#size=8&queens=0,3`);
await settled(page);
await page.screenshot({ path: "../docs/images/web.png" });
await browser.close();
