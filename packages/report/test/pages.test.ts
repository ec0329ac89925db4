import { readFileSync } from 'node:fs';
import { vectorAt } from '@beliefspace/core';
import { nearestBeliefs } from '@beliefspace/geometry';
import { simulateNudges } from '@beliefspace/network';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { beliefSpaceReport, evaluationReport, networkReport, simulationReport, voteMapReport } from '../src/index.js';
import { startBrowser } from './browser.js';
import { isWellFormed, layoutFaults, plottedValues, shownTables } from './in-page.js';
import { AWKWARD, beliefMap, evaluationResults, networkResult, SECRET, space } from './results.js';

const panel = await networkResult(3);
const reports = {
  map: beliefSpaceReport(beliefMap, { title: AWKWARD[0] }),
  votes: voteMapReport(beliefMap.votes, { title: AWKWARD[0], source: AWKWARD[2] }),
  evaluation: evaluationReport(...evaluationResults()),
  panel: networkReport(panel),
  survey: networkReport(await networkResult(1)),
  simulation: simulationReport(await simulateNudges(panel, { runs: 20, nudges: [{ item: AWKWARD[1] }] })),
};

let browser: Awaited<ReturnType<typeof startBrowser>>;
beforeAll(async () => {
  browser = await startBrowser();
});
afterAll(() => browser.close());

describe.each(Object.entries(reports))('the %s report', (_, files) => {
  const csv = (name: string) => {
    const { content } = files.find((file) => file.name === `tables/${name}.csv`);
    return Papa.parse(content, { skipEmptyLines: true, delimiter: ',' }).data;
  };
  let page: Page;
  let problems: string[];
  beforeAll(async () => {
    ({ page, problems } = await browser.open(files[0].content));
  });
  afterAll(() => page.close());

  test('opens without an error or a request, and keeps text as text', async () => {
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.innerText('main')).toContain(AWKWARD[0]);
    expect(await page.innerText('main')).not.toMatch(/NaN|undefined|Infinity|\[object/);
    expect(problems).toEqual([]);
  });

  test('plots the values of its CSV files', async () => {
    let checked = 0;
    for (const { name, dots, bars } of await page.evaluate(plottedValues)) {
      const [header, ...rows] = csv(name);
      for (const marks of [dots, bars]) {
        // Marks are in the order of the rows. A ranking draws only the first rows.
        expect(marks.length).toBeLessThanOrEqual(rows.length);
        const wrong = marks.flatMap((readings, row) =>
          readings.filter(({ title, values, tolerance }) => {
            checked++;
            const expected = Number(rows[row][header.indexOf(title)]);
            return !values.some((value) => Math.abs(value - expected) <= tolerance);
          }),
        );
        expect([name, wrong]).toEqual([name, []]);
      }
    }
    expect(checked).toBeGreaterThan(20);
  });

  test('shows the values of its CSV files in its tables', async () => {
    const tables = await page.evaluate(shownTables);
    expect(tables.length).toBeGreaterThan(1);
    const agrees = (shown: string, saved: string) => {
      if (shown === '< 0.001') return Number(saved) < 0.001;
      const decimals = shown.split('.')[1]?.length ?? 0;
      const gap = Math.abs(Number(shown.replace('−', '-').replaceAll(',', '')) - Number(saved));
      return [shown, `'${shown}`].includes(saved || '–') || gap <= 0.5001 * 10 ** -decimals;
    };
    for (const { name, rows } of tables) {
      const saved = csv(name);
      const savedAt = (i: number, heading: string) => saved[i][saved[0].indexOf(heading)];
      const wrong = rows.flatMap((cells, i) =>
        cells.filter((cell, j) => {
          const counts = ['agree', 'disagree', 'pass'].map((answer) => Number(savedAt(i, `${rows[0][j]}: ${answer}`)));
          if (i === 0 || Number.isNaN(counts[0])) return i > 0 && !agrees(cell, savedAt(i, rows[0][j]));
          const [share, ...shown] = cell.match(/\d+/g).map(Number);
          return (
            `${shown}` !== `${counts}` ||
            Math.abs(share - (100 * counts[0]) / (counts[0] + counts[1] + counts[2])) > 0.501
          );
        }),
      );
      expect(wrong).toEqual([]);
    }
  });

  test('saves figures as valid SVG, no formulas and no ids', async () => {
    const svgs = files.filter(({ name }) => name.endsWith('.svg')).map(({ content }) => content);
    expect(await page.evaluate(isWellFormed, svgs)).not.toContain(false);
    expect(svgs).toHaveLength(await page.locator('figure').count());
    expect(new Set(files.map(({ name }) => name)).size).toBe(files.length);
    const cells = files.flatMap(({ name }) => (name.endsWith('.csv') ? csv(name.slice(7, -4)).flat() : []));
    expect(cells.filter((cell) => /^[=+@]/.test(cell))).toEqual([]);
    expect(files.filter(({ content }) => content.includes(SECRET))).toEqual([]);
  });

  test.each([1100, 360])('has no overlapping or clipped label at %i pixels', async (width) => {
    await page.setViewportSize({ width, height: 800 });
    expect(await page.evaluate(layoutFaults)).toEqual([]);
  });
});

describe('the interactive map', () => {
  let page: Page;
  let problems: string[];
  const drawn = (count: number) => page.waitForSelector(`canvas[data-drawn="${count}"]`);
  beforeAll(async () => {
    ({ page, problems } = await browser.open(reports.map[0].content));
    await page.locator('canvas').scrollIntoViewIfNeeded();
  });

  test('names a belief under the pointer, and lists its true neighbours on a click', async () => {
    await drawn(120);
    const [xs, ys] = [0, 1].map((axis) => beliefMap.layout.scores.values.filter((_, i) => i % 4 === axis));
    const belief = xs.indexOf(Math.max(...xs));
    const { width, height } = await page.locator('canvas').boundingBox();
    const share = (Math.max(...ys) - ys[belief]) / (Math.max(...ys) - Math.min(...ys));
    const position = { x: width - 14, y: 14 + share * (height - 28) };
    const wording = (b) => `${b % 2 ? 'Disagree' : 'Agree'}: ${space.votes.statements[b >> 1].text}`;
    await page.hover('canvas', { position });
    expect(await page.textContent('#map-tip')).toBe(wording(belief));
    await page.click('canvas', { position });
    const nearest = nearestBeliefs(space.beliefs, vectorAt(space.beliefs, belief), { count: 8, exclude: belief });
    expect(await page.locator('#map-panel button').allTextContents()).toEqual(
      nearest.map((other) => `${wording(other.belief)} at ${other.distance.toPrecision(3)}`),
    );
  });

  test('searches, zooms, and colours people by group', async () => {
    await page.fill('#map-search', 'ONERROR img');
    expect(await page.locator('#map-panel bdi').allTextContents()).toEqual([AWKWARD[0], AWKWARD[0]]);
    await page.hover('canvas');
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -100);
    await page.keyboard.up('Control');
    await page.waitForSelector('canvas:not([data-drawn="120"])');
    await page.click('#map-reset');
    await drawn(120);
    await page.selectOption('#map-view', 'People, PC1 and PC2');
    await drawn(200);
    expect((await page.locator('#map-legend span').allTextContents()).sort()).toEqual([AWKWARD[2], AWKWARD[1]]);
    expect(problems).toEqual([]);
  });

  test('offers each figure and its data for download', async () => {
    const download = async (kind: string) => {
      const [file] = await Promise.all([page.waitForEvent('download'), page.click(`#beliefs a[download$=${kind}]`)]);
      return readFileSync(await file.path(), 'utf8');
    };
    expect(await download('csv')).toBe(reports.map.find(({ name }) => name === 'tables/beliefs.csv').content);
    expect((await download('svg')).match(/<circle/g)).toHaveLength(120);
  });
});
