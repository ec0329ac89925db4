import { execFileSync } from 'node:child_process';
import { simulateNudges } from '@beliefspace/network';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { beliefSpaceReport, evaluationReport, networkReport, simulationReport, voteMapReport } from '../src/index.js';
import { BROWSERS, seriousFaults, startBrowser } from './browser.js';
import { isWellFormed, layoutFaults, plottedValues, shownTables } from './in-page.js';
import { testInteractiveMap } from './interactive-map.js';
import { AWKWARD, beliefMap, evaluationResults, networkResult, SECRET, voteMap } from './results.js';

const panel = await networkResult(3);
const reports = {
  map: beliefSpaceReport(beliefMap, { title: AWKWARD[0] }),
  votes: voteMapReport(voteMap, { title: AWKWARD[0], source: AWKWARD[2] }),
  evaluation: evaluationReport(...evaluationResults()),
  panel: networkReport(panel, { source: 'waves.csv' }),
  survey: networkReport(await networkResult(1)),
  simulation: simulationReport(
    await simulateNudges(panel, { runs: 20, nudges: [{ item: AWKWARD[1], amount: -0.25 }] }),
  ),
};

let browser: Awaited<ReturnType<typeof startBrowser>>;
beforeAll(async () => {
  browser = await startBrowser();
});
afterAll(() => browser.close());

describe.each(Object.entries(reports))('the %s report', (name, files) => {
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
          if (cell === '–') return counts.some(Boolean);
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

  test('prints every cell, those of closed sections too, on A4, and no control', async () => {
    const margin = { top: '2cm', right: '2cm', bottom: '2cm', left: '2cm' };
    const input = await page.pdf({ format: 'A4', margin });
    // Only what lies inside the margins counts. Letters of other scripts depend on the machine's fonts.
    const inside = ['-x', '55', '-y', '0', '-W', '486', '-H', '842'];
    const plain = (text: string) => text.normalize('NFKC').replace(/[^\w.%]/g, '');
    const printed = plain(execFileSync('pdftotext', ['-raw', ...inside, '-', '-'], { input, encoding: 'utf8' }));
    const rows = await page.locator('tr').allTextContents();
    expect(rows.filter((row) => !printed.includes(plain(row)))).toEqual([]);
    expect(printed).not.toMatch(/Reset|Searchthestatements|SVGCSV/);
  });

  test.each([1280, 360])('has no overlapping, clipped or missing label at %i pixels', async (width) => {
    await page.setViewportSize({ width, height: 800 });
    expect(await page.evaluate(layoutFaults)).toEqual([]);
  });

  // axe is slow, and the reports share their markup, so only those with most kinds of it are checked.
  for (const width of { votes: [1280, 390], panel: [390], map: [1280] }[name] ?? [])
    test(`passes axe at ${width} pixels`, async () => {
      await page.setViewportSize({ width, height: 800 });
      expect(await seriousFaults(page)).toEqual([]);
    });
});

test('a reversed item is marked wherever it is named, a nudge has its amount, and files explain themselves', () => {
  const csvs = [...reports.panel, ...reports.simulation].filter(({ name }) =>
    /^tables.(?!beliefs|settings)/.test(name),
  );
  const mentions = csvs.flatMap(({ content }) => content.match(/I feel calm.{0,11}/g) ?? []);
  expect(mentions.length).toBeGreaterThan(20);
  expect(mentions.filter((mention) => !/^I feel calm”? \((R|reversed)/.test(mention))).toEqual([]);
  expect(reports.simulation[0].content).toContain(`Nudging “${AWKWARD[1]}” by −0.25`);
  for (const { content } of reports.panel)
    expect(content.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ')).toContain('Data: waves.csv.');
});

describe.each(BROWSERS)('the interactive map in %s', (name) => {
  let own = browser;
  beforeAll(async () => {
    own = name === 'chromium' ? browser : await startBrowser(name);
  });
  describe('of a belief space', () => testInteractiveMap(reports.map, (markup) => own.open(markup)));
  afterAll(() => own !== browser && own.close());
});
