import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { startBrowser } from '../../../packages/report/test/browser.js';
import { cleanUp, GROUPS, PANEL, polisExport, type Server, STUDY, scratch, serve, VOTES } from './harness.js';

const TOKEN = 'a-token-for-these-tests';

let api: Server;
let browser: Awaited<ReturnType<typeof startBrowser>>;
let page: Page;
const problems: string[] = [];

beforeAll(async () => {
  [api, browser] = await Promise.all([serve({ token: TOKEN }), startBrowser()]);
  const context = await (await browser.open('')).page.context().browser().newContext();
  context.setDefaultTimeout(100_000);
  context.on('request', (request) => request.url().startsWith(api.url) || problems.push(request.url()));
  context.on('weberror', (error) => problems.push(String(error.error())));
  context.on('console', (message) => {
    // The tests provoke some refusals, which Chromium logs.
    if (/error|warning/.test(message.type()) && !/status of 4/.test(message.text())) problems.push(message.text());
  });
  page = await context.newPage();
  await page.goto(api.url);
  await page.getByLabel('needs its token').fill(TOKEN);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.locator('#sign-in').waitFor({ state: 'hidden' });
});
afterAll(async () => {
  await browser?.close();
  await cleanUp();
});

const shown = (text: string | RegExp) => page.getByText(text).first().waitFor();

/** Drops files or folders as the operating system does. */
async function drop(...files: string[]) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 200,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

test('from an upload to the report and a draft statement, with nothing from elsewhere', async () => {
  await page.getByLabel('Choose files').setInputFiles(VOTES);
  await shown(/200 people, \d+ statements, 3,200 votes/);
  await page.getByLabel('Add a groups file').setInputFiles(GROUPS);
  await page.waitForFunction(() => document.getElementById('groups').value);
  await page.getByRole('button', { name: 'Train and map' }).click();
  await page.locator('#jobs progress').waitFor();

  const opened = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'Open the report' }).click();
  const report = await opened;
  await report.locator('canvas[data-drawn]').waitFor();
  expect(await report.locator('main').textContent()).toContain('Camp');
  expect(await report.evaluate(() => origin)).toBe('null');
  await report.close();

  const statement = 'We should tax sugar.';
  await page.getByLabel('A draft statement').fill(statement);
  await page.getByRole('button', { name: 'Ask' }).click();
  await shown('Camp: Left');
  const [{ request }] = (await api.get('/jobs')).body.jobs;
  const { support } = (await api.post(`/spaces/${request.space}/support`, { statement, groups: request.groups })).body;
  expect(await page.locator('#support td:nth-child(3)').allTextContents()).toEqual(
    support.map(({ expected }) => `${Math.round(100 * expected)}%`),
  );
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(problems).toEqual([]);
});

test('a dropped Polis folder is read, and its statements stay text', async () => {
  const folder = join(scratch(), 'export');
  mkdirSync(folder);
  for (const [name, content] of polisExport()) writeFileSync(join(folder, name), content);
  await drop(folder);
  await shown('40 people, 12 statements, 480 votes');
  expect(await page.locator('#summary li').first().textContent()).toBe('<b>Statement</b> number 0');
});

test('a file that is unclear can be read differently, and deleted', async () => {
  const buffer = Buffer.from('person,statement,vote\nada,Tax sugar,sure thing\nbo,Tax sugar,no way\n');
  await page.getByLabel('Choose files').setInputFiles({ name: 'odd.csv', mimeType: 'text/csv', buffer });
  await shown(/odd\.csv, row 2/);
  await page.getByLabel('Values for agree').fill('sure thing');
  await page.getByLabel('Values for disagree').fill('no way');
  await page.getByRole('button', { name: 'Read again' }).click();
  await shown('2 people, 1 statement, 2 votes');
  page.once('dialog', (dialog) => dialog.accept());
  await page.locator('#delete-dataset').click();
  await page.locator('#dataset option', { hasText: 'odd.csv' }).waitFor({ state: 'detached' });
});

test('a panel comes with its study, and its job can be cancelled', async () => {
  await drop(PANEL, STUDY);
  await shown(/4 waves, 10 items/);
  await page.getByRole('button', { name: 'Estimate the network' }).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await shown(/, cancelled/);
  expect((await api.get('/jobs')).body.jobs[0].request.study.feltDissonance).toMatch(/^mean/);
  expect(problems).toEqual([]);
});
