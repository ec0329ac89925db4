import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, jest, test } from '@jest/globals';
import type { Locator, Page } from 'playwright-core';
import { BROWSERS, seriousFaults, startBrowser } from '../../../packages/report/test/browser.js';
import { cleanUp, inRepository, PANEL, polisExport, type Server, scratch, serve, until } from './harness.js';

const TOKEN = 'a-token-for-these-tests';
const DRAFT = '<b>Plan</b> number 12';
const dir = scratch();
afterAll(cleanUp);
jest.setTimeout(400_000);

function file(name: string, rows: unknown[]) {
  writeFileSync(join(dir, name), rows.join('\n'));
  return join(dir, name);
}

// Two waves and four beliefs of the simulated panel, as a raw file: with a code for no answer, and no arm named control.
const raw = readFileSync(PANEL, 'utf8')
  .split('\n')
  .map((line) => line.replace(',control,', ',none,').split(',').slice(0, 7))
  .filter(([, wave]) => ['wave', '2', '3'].includes(wave));
raw[1][3] = '99';
const panel = file('raw.csv', raw);
const range = [1, 7];
const study = {
  person: 'id',
  wave: 'wave',
  arm: 'arm',
  intervention: { before: '2', after: '3', control: 'none' },
  items: { natural: { range, missing: [99] }, fair: { range, reversed: true }, harmless: { range: [0, 7] } },
};
const otherArm = raw.slice(1).find(([, , arm]) => arm !== 'none')[2];

// Two camps, whose votes are worded so that they must be explained.
const votes = file('town.csv', [
  'person,statement,vote',
  ...Array.from({ length: 40 * 12 }, (_, row) => {
    const [person, statement] = [Math.floor(row / 12), row % 12];
    return `p${person},<b>Plan</b> number ${statement},${(person + statement) % 2 || row % 7 === 0 ? 'sure thing' : 'no way'}`;
  }),
]);
const camps = file('camps.csv', [
  'person,Camp',
  ...Array.from({ length: 40 }, (_, at) => `p${at},${at % 2 ? 'Odd' : 'Even'}`),
]);

const cli = (...args: string[]) =>
  String(execFileSync(process.execPath, [inRepository('apps/cli/bin.js'), ...args, '--json'], { stdio: 'pipe' }));
let expected: { network: object; whatIf: object };
beforeAll(() => {
  const studyFile = file('raw.study.json', [JSON.stringify(study)]);
  const network = cli(
    'network',
    panel,
    '--study',
    studyFile,
    '--resamples',
    '0',
    '--compare',
    'arm',
    '--groups',
    `none,${otherArm}`,
  );
  const whatIf = cli('simulate', file('network.json', [network]), '--nudge', 'fair=-0.4');
  expected = { network: JSON.parse(network), whatIf: JSON.parse(whatIf) };
});

describe.each(BROWSERS)('in %s', (name) => {
  let api: Server;
  let browser: Awaited<ReturnType<typeof startBrowser>>;
  let page: Page;
  const problems: string[] = [];

  beforeAll(async () => {
    [api, browser] = await Promise.all([serve({ token: TOKEN }), startBrowser(name)]);
    const context = await browser.browser.newContext({ viewport: { width: 390, height: 800 } });
    context.setDefaultTimeout(200_000);
    context.on(
      'request',
      (request) =>
        /^(data|blob):/.test(request.url()) || request.url().startsWith(api.url) || problems.push(request.url()),
    );
    context.on('weberror', (error) => problems.push(String(error.error())));
    page = await context.newPage();
    await page.goto(api.url);
  });
  afterEach(() => expect(problems.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    await api?.stop();
  });

  const shown = (text: string | RegExp) => page.getByText(text).first().waitFor();
  const button = (label: string) => page.getByRole('button', { name: label, disabled: false }).first();
  const column = (label: string) => page.getByRole('group', { name: label, exact: true });
  const latest = async (kind: string) =>
    (await api.get('/jobs')).body.jobs.find(({ request }) => request.kind === kind);
  async function type(field: Locator, text: string, key = 'Tab') {
    await field.fill(text);
    await field.press(key);
  }
  async function answer(act: () => Promise<unknown>, reply?: string | false) {
    const asked = page.waitForEvent('dialog').then(async (dialog) => {
      await (reply === false ? dialog.dismiss() : dialog.accept(reply));
      return dialog.message();
    });
    return (await Promise.all([asked, act()]))[0];
  }

  async function restart(whileDown?: () => Promise<unknown>) {
    await api.stop();
    await whileDown?.();
    api = await serve({ token: TOKEN, data: api.data, port: new URL(api.url).port });
  }

  /** No serious fault, no flag, nothing wider than the window, and Tab reaches every control in order. */
  async function expectUsable(width: number) {
    await page.setViewportSize({ width, height: 800 });
    expect(await seriousFaults(page)).toEqual([]);
    expect(await page.locator('main').textContent()).not.toMatch(/--[a-z]|undefined|NaN/);
    const controls = await page.evaluate(() => {
      const all = [
        ...document.querySelectorAll('a, button, input:not([type=radio]:not(:checked)), select, textarea, summary'),
      ];
      const visible = all.filter((control) => control.checkVisibility());
      globalThis.missed = new Set(visible);
      document.addEventListener(
        'focusin',
        ({ target }) =>
          getComputedStyle(target.closest('.button') ?? target).outlineStyle === 'none' || missed.delete(target),
      );
      visible[1].focus();
      return visible.length;
    });
    await page.keyboard.press('Shift+Tab');
    for (let control = 1; control < controls; control++) await page.keyboard.press('Tab');
    expect(await page.evaluate(() => [...missed].map(({ outerHTML }) => outerHTML))).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }

  test('an upload before signing in, or of the folder above an export, is refused in words', async () => {
    await page.getByLabel('needs its token').fill(TOKEN);
    await page.getByLabel('Choose files').setInputFiles(panel);
    await shown('Sign in first');
    await page.getByLabel('needs its token').press('Enter');
    await page.getByLabel('needs its token').waitFor({ state: 'hidden' });
    if (name !== 'chromium') return;

    // Only Chromium's protocol drops files as the operating system does.
    const session = await page.context().newCDPSession(page);
    const drop = async (...files: string[]) => {
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
    };
    const folder = join(scratch(), 'harbour');
    mkdirSync(folder);
    for (const [name, content] of polisExport()) writeFileSync(join(folder, name), content);
    await drop(join(folder, '..'));
    await shown(/is no export.*“harbour”/);
    await drop(folder);
    await shown('40 people, 12 statements, 480 votes');
    expect(await page.getByRole('heading', { level: 2 }).first().textContent()).toBe('harbour');
    await drop(panel, join(dir, 'raw.study.json'));
    await shown('2 waves, 3 beliefs');
  });

  test("from a raw panel to a network and a what-if, by keyboard, as the command line's", async () => {
    await page.getByLabel('Choose files').setInputFiles(panel);
    await shown(/99 to "natural" stands apart/);
    await button('Accept the suggestions').press('Enter');
    await column('fair').getByLabel('Reversed').press('Space');
    await type(column('harmless').getByLabel('Range from'), '0');
    await column('approved').getByLabel('Use as').press('Home');
    await page.getByLabel('Control arm').selectOption('none');
    await shown('2 waves, 3 beliefs');
    await page.locator('[aria-busy=false]').waitFor();

    await restart();
    await page.reload();
    await page.getByLabel('Compare by').selectOption('arm');
    for (const arm of ['none', otherArm]) await page.getByRole('checkbox', { name: arm, exact: true }).press('Space');
    await page.getByText('Options', { exact: true }).press('Enter');
    await button('Estimate the network').waitFor();
    await type(page.getByLabel('Resamples'), '0', 'Enter');
    await page.getByLabel('Belief to nudge').selectOption('fair');
    await type(page.getByLabel('Move fair by'), '-0.4');
    await button('Try the nudge').press('Enter');
    await shown('Your nudge');
    expect(await api.result((await latest('network')).id)).toEqual(expected.network);
    expect(await api.result((await latest('simulate')).id)).toEqual(expected.whatIf);

    await page.reload();
    const { movement, energyChange } = expected.whatIf.scenario;
    await page.getByRole('row', { name: `fair -0.4 ${movement.toFixed(3)} ${energyChange.toFixed(3)}` }).waitFor();
    await shown('2 waves, 3 beliefs');
    expect(await page.getByLabel('Compare by').inputValue()).toBe('arm');
    await expectUsable(390);

    const opened = page.context().waitForEvent('page');
    await page.getByRole('link', { name: 'Open the report' }).first().press('Enter');
    const report = await opened;
    await report.getByRole('img').first().waitFor();
    expect(await report.evaluate(() => origin)).toBe('null');
    await report.close();
  });

  test("from a table of votes to groups, a draft's support and an update", async () => {
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.getByLabel('Choose files').setInputFiles(votes);
    await shown(/town\.csv, row 2.*“Values for agree”/);
    await type(page.getByLabel('Values for agree'), 'sure thing');
    await type(page.getByLabel('Values for disagree'), 'no way');
    await shown('40 people, 12 statements, 480 votes');
    await shown('<b>Plan</b> number 0');
    await page.getByLabel("Add a file of people's groups").setInputFiles(camps);
    await until(async () => (await api.get('/datasets')).body.datasets.some(({ options }) => options.groups));
    await button('Find the groups').press('Enter');
    await shown('Group B: 20 people');

    // The server dies while it trains, and the page is reloaded.
    await button('Train and map').dblclick();
    await until(() => latest('map'));
    await button('Cancel').waitFor();
    await restart(() => shown('state unknown'));
    await page.reload();
    await type(page.getByLabel('Draft statements'), DRAFT);
    await shown('Camp: Odd');
    const { id: space } = await latest('train');
    expect((await api.get('/jobs')).body.jobs.filter(({ request }) => request.kind === 'train')).toHaveLength(1);
    expect((await api.get((await api.end((await latest('map')).id)).report)).text).toContain('Camp');

    await button('Whom should I ask?').press('Enter');
    for (const at of [0, 1, 2, 3, 4])
      await page.getByRole('radio', { name: 'Agree', exact: true }).nth(at).press('Space');
    await button('Add these votes').press('Enter');
    await until(() => latest('update'));
    await restart();
    await page.reload();
    await shown('It holds 485 votes of 40 people on 13 statements.');
    await shown('Camp: Odd');
    const { support } = (await api.post(`/spaces/${space}/support`, { statement: DRAFT })).body;
    expect(await page.locator('td:nth-child(3)').allTextContents()).toEqual(
      support.map(({ expected }) => `${Math.round(100 * expected)}%`),
    );
    await page.getByRole('radio').first().waitFor();
    await expectUsable(1280);
  });

  test('a slow answer never stands under a later question', async () => {
    await page.evaluate(() => {
      const usual = fetch;
      const held = new Promise((resolve) => Object.assign(globalThis, { release: resolve }));
      globalThis.fetch = (path, request) =>
        /"author":"p1"/.test(request.body) && /support$/.test(path)
          ? held.then(() => new Response('{"detail":"Stale."}', { status: 422 }))
          : usual(path, request);
    });
    await type(page.getByLabel("The author's id"), 'p1');
    await shown('Placing the statement…');
    expect(await page.getByText('Camp: Odd').count()).toBe(0);
    await type(page.getByLabel("The author's id"), '');
    await shown('Camp: Odd');
    await page.evaluate(() => release());
    await page.waitForTimeout(300);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('a data set is renamed, says what its deletion takes along, and is missed when deleted elsewhere', async () => {
    await answer(() => button('Rename').press('Enter'), 'Our town');
    await page.getByRole('heading', { name: 'Our town' }).waitFor();
    expect(await answer(() => button('Delete the data set').press('Enter'), false)).toMatch(
      /^Delete “Our town”\?.*camps\.csv.*Later votes.*Map.*Belief space.*Opinion groups/s,
    );
    await api.send('DELETE', `/datasets/${new URL(page.url()).hash.slice(1)}`);
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await shown('no longer on the server');
    expect((await api.get('/datasets')).body.datasets.map(({ name }) => name)).not.toContain('camps.csv');
  });
});
