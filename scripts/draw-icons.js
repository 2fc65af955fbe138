// Draws the PNG icons from web/icon.svg, in Chromium. Run it after changing that picture.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, ROOT } from "../tests/browser/harness.js";

const picture = readFileSync(join(ROOT, "web/icon.svg"), "utf8");
const { theme_color: blue } = JSON.parse(readFileSync(join(ROOT, "web/app.webmanifest"), "utf8"));

const ICONS = [
  { name: "192", size: 192, background: "none", scale: 1 },
  { name: "512", size: 512, background: "none", scale: 1 },
  // Android cuts its own shape, and promises to keep only a circle of 80% of the width.
  { name: "maskable", size: 512, background: blue, scale: 0.85 },
  // iOS rounds the corners itself, and paints black whatever is transparent.
  { name: "apple-touch", size: 180, background: blue, scale: 1 },
];

const browser = await launch();
for (const { name, size, background, scale } of ICONS) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  const style = `body { margin: 0; background: ${background} } svg { display: block; scale: ${scale} }`;
  await page.setContent(`<style>${style}</style>${picture}`);
  await page.screenshot({ path: join(ROOT, `web/icons/${name}.png`), omitBackground: true });
}
await browser.close();
