import { readFileSync } from 'node:fs';
import { vectorAt } from '@beliefspace/core';
import { nearestBeliefs } from '@beliefspace/geometry';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { AWKWARD, beliefMap, CURLY, space } from './results.js';

const wording = (belief) => `${belief % 2 ? 'Disagree' : 'Agree'}: ${space.votes.statements[belief >> 1].text}`;

/** The tests of the map in a belief-space report, for any browser. */
export function testInteractiveMap(files, open: (markup: string) => Promise<{ page: Page; problems: string[] }>): void {
  let page: Page;
  let problems: string[];
  const drawn = (count: number) => page.waitForSelector(`canvas[data-drawn="${count}"]`);
  const zoomed = () => page.waitForSelector('canvas:not([data-drawn="120"])');
  const panel = () => page.textContent('#map-panel');

  /** The point that lies furthest to the right, and its place on the canvas. */
  async function rightmost({ values, dimensions }) {
    const [xs, ys] = [0, 1].map((axis) => values.filter((_, i) => i % dimensions === axis));
    const point = xs.indexOf(Math.max(...xs));
    const { width, height } = await page.locator('canvas').boundingBox();
    const share = (Math.max(...ys) - ys[point]) / (Math.max(...ys) - Math.min(...ys));
    return { point, position: { x: width - 14, y: 14 + share * (height - 28) } };
  }

  beforeAll(async () => {
    ({ page, problems } = await open(files[0].content));
  });
  beforeEach(async () => {
    await page.fill('#map-search', '');
    await page.selectOption('#map-view', 'Beliefs, PC1 and PC2');
    await page.locator('canvas').scrollIntoViewIfNeeded();
    await drawn(120);
  });
  afterAll(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });

  test('names its axes and a belief under the pointer, and lists its true neighbours on a click', async () => {
    const { point, position } = await rightmost(beliefMap.layout.scores);
    expect((await page.textContent('#map-right')).replace(/[“”.]/g, '')).toBe(
      `→ ${wording(point).replaceAll('.', '')}`,
    );
    await page.hover('canvas', { position });
    expect(await page.textContent('#map-tip')).toBe(wording(point));
    await page.click('canvas', { position });
    const nearest = nearestBeliefs(space.beliefs, vectorAt(space.beliefs, point), { count: 8, exclude: point });
    expect(await page.locator('#map-panel button').allTextContents()).toEqual(
      nearest.map((other) => `${wording(other.belief)} at ${other.distance.toPrecision(3)}`),
    );
  });

  test('colours people by group, and describes one on a click', async () => {
    await page.selectOption('#map-view', 'People, by their votes');
    await drawn(200);
    expect((await page.locator('#map-legend span').allTextContents()).sort()).toEqual([AWKWARD[2], AWKWARD[1]]);
    const { scores, votes, groupings } = beliefMap.votes.people;
    const { point, position } = await rightmost(scores);
    await page.click('canvas', { position });
    const groups = groupings.map(({ attribute, groups, groupOf }) => `${attribute}: ${groups[groupOf[point]]}`);
    expect(await panel()).toBe(`A person, with ${votes[point]} votes${groups.join('')}`);
  });

  test.each([
    ['ONERROR img', AWKWARD[0]],
    ["don't cafe", CURLY],
    ['‘tax’', AWKWARD[2]],
  ])('finds %s, from the view of people too', async (query, text) => {
    await page.selectOption('#map-view', 'People, by their votes');
    await page.fill('#map-search', query);
    expect((await page.locator('#map-panel bdi').allTextContents()).filter((found) => found === text)).toHaveLength(2);
  });

  test('leaves the wheel to the page, and zooms with Ctrl', async () => {
    await page.hover('canvas');
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -100);
    await page.keyboard.up('Control');
    await zoomed();
    const top = await page.evaluate('scrollY');
    await page.mouse.wheel(0, 100);
    await page.waitForFunction((top) => scrollY > top, top);
    await page.click('#map-reset');
    await drawn(120);
  });

  test.each([1280, 390])(
    'works by keyboard alone at %i pixels, and brings a chosen result into view',
    async (width) => {
      await page.setViewportSize({ width, height: 700 });
      const press = async (...keys: string[]) => {
        for (const key of keys) await page.keyboard.press(key);
      };
      await page.focus('#map-search');
      await page.keyboard.type('onerror');
      // Past the three buttons to the map.
      await press('Tab', 'Tab', 'Tab', 'Tab', '+', '+', '+', '+', '+');
      await zoomed();
      await press('Tab', 'Tab', 'Enter');
      expect(await panel()).toContain('Nearest beliefs');
      await page.waitForSelector('canvas[data-chosen-in-view=true]');
      const { y, height } = await page.locator('canvas').boundingBox();
      expect([y > -1, y + height < 701]).toEqual([true, true]);

      await press(
        'Shift+Tab',
        '+',
        '+',
        ...Array(8).fill('ArrowLeft'),
        ...Array(12).fill('ArrowRight'),
        ...Array(6).fill('ArrowUp'),
      );
      await page.waitForSelector('canvas[data-chosen-in-view=false]');
      await press('Enter');
      expect(await panel()).toContain(AWKWARD[0]);
    },
  );

  test('offers each figure and its data for download, as their files have them', async () => {
    const saved = (name: string) => files.find((file) => file.name === name).content;
    const download = async (kind: string) => {
      const [file] = await Promise.all([page.waitForEvent('download'), page.click(`#beliefs a[download$=${kind}]`)]);
      return readFileSync(await file.path(), 'utf8');
    };
    expect(await download('csv')).toBe(saved('tables/beliefs.csv'));
    const svg = await download('svg');
    expect(svg.match(/<circle/g)).toHaveLength(120);
    expect(svg.split('<svg', 2)).toEqual(saved('figures/beliefs.svg').split('<svg', 2));
  });
}
