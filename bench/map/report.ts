// The built `map` command at the paper's size, and the page's time to respond in Chromium: npx tsx bench/map/report.ts
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { templates } from '@beliefspace/core';
import type { StanceModel } from '@beliefspace/prediction';
import { chromium } from 'playwright-core';
import { saveSpace } from '../../packages/workflows/src/space/store/save.js';
import { runCommand, scratchFolder, timed } from '../measure.js';
import { simulateSpace } from './simulated-space.js';

const seconds = async (work: () => Promise<unknown>): Promise<number> => (await timed(work))[0];

const folder = scratchFolder();
const out = join(folder, 'map.html');
const space = join(folder, 'space');
// The map makes no predictions, so the space needs no fitted stance model.
const stanceModel = {} as StanceModel;
await saveSpace(
  space,
  { ...simulateSpace(), template: templates.paper, stanceModel, textModels: {}, setAside: {} },
  undefined,
);

const { seconds: mapSeconds, megabytes } = await runCommand('map', space, '--out', out);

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
console.log({ mapSeconds, megabytes, pageMegabytes, openSeconds, searchSeconds, neighboursSeconds, zoomSeconds });
