// The whole report at the paper's size, and the page's time to respond in Chromium: npx tsx bench/map/report.ts
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { map } from '@beliefspace/workflows/map';
import { chromium } from 'playwright-core';
import { simulateSpace } from './simulated-space.js';

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const space = simulateSpace();
const folder = mkdtempSync(join(tmpdir(), 'map-'));
const out = join(folder, 'map.html');
const mapSeconds = await seconds(() => map(space, { out }));
const peakGigabytes = process.resourceUsage().maxRSS / 1e6;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const page = await browser.newPage();
const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
const openSeconds = await seconds(async () => {
  await page.goto(pathToFileURL(out).href);
  await page.waitForSelector('canvas[data-drawn]');
});
const searchSeconds = await seconds(() => page.fill('#map-search', 'tax').then(frame));
const neighboursSeconds = await seconds(() => page.locator('#map-panel button').first().click().then(frame));
await page.fill('#map-search', '');
const zoomSeconds = await seconds(() => page.click('#map-in').then(frame));
await browser.close();
const pageMegabytes = statSync(out).size / 1e6;
rmSync(folder, { recursive: true });
console.log({ mapSeconds, peakGigabytes, pageMegabytes, openSeconds, searchSeconds, neighboursSeconds, zoomSeconds });
