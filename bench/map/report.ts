// The built `map` command at the paper's size, and the page's time to respond in Chromium: npx tsx bench/map/report.ts
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { templates } from '@beliefspace/core';
import type { StanceModel } from '@beliefspace/dissonance';
import { chromium } from 'playwright-core';
import { saveSpace } from '../../packages/workflows/src/space/store/save.js';
import { simulateSpace } from './simulated-space.js';

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const folder = mkdtempSync(join(tmpdir(), 'map-'));
const out = join(folder, 'map.html');
const space = join(folder, 'space');
// The map makes no predictions, so the space needs no fitted stance model.
const stanceModel = {} as StanceModel;
await saveSpace(space, { ...simulateSpace(), template: templates.paper, stanceModel }, undefined);

const printPeak = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
const command = ['--import', printPeak, join(import.meta.dirname, '../../apps/cli/bin.js'), 'map', space, '--out', out];
const start = performance.now();
const output = String(execFileSync(process.execPath, command));
const mapSeconds = (performance.now() - start) / 1000;
const peakGigabytes = (1024 * Number(output.trim().split('\n').at(-1))) / 1e9;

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
