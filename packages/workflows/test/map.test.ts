import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createVectors, createVotes, type Votes } from '@beliefspace/core';
import { readGroups, readTable, readVotes, simulateVoters } from '@beliefspace/data';
import { groupAgreement, groupPeople } from '@beliefspace/groups';
import { createRandom } from '@beliefspace/stats';
import { afterAll, expect, test } from '@jest/globals';
import { groups, groupsToCsv } from '../src/groups/index.js';
import { map } from '../src/map/index.js';

const folder = mkdtempSync(join(tmpdir(), 'map-'));
afterAll(() => rmSync(folder, { recursive: true }));
const at = (...parts: string[]) => join(folder, ...parts);
const read = (...parts: string[]) => readFileSync(at(...parts), 'utf8');
function write(name: string, lines: string[]): string {
  writeFileSync(at(name), lines.join('\n'));
  return at(name);
}

function spaceOf(votes: Votes, dimensions = 6) {
  const random = createRandom(1);
  const beliefs = createVectors(2 * votes.statements.length, dimensions);
  beliefs.values = beliefs.values.map(() => random.normal());
  return { settings: { model: 'simulated' }, dataHash: 'none', votes, groups: [], beliefs };
}

const { votes } = simulateVoters({ people: 60, statements: 12, votes: 300 });
const space = spaceOf({ ...votes, people: votes.people.map((_, i) => `who${i}`) });
const quick = { umap: false, keywords: [] };

test('writes the page with its files beside it, the same each time', async () => {
  const result = await map(space, { out: at('first.html') });
  expect(result).toMatchObject({ page: at('first.html'), files: at('first-files'), people: 60, votes: 300 });
  expect(readdirSync(at('first-files', 'figures'))).toContain('beliefs-umap.svg');
  await map(space, { out: at('second') });
  expect(read('second', 'report.html')).toBe(read('first.html'));
  expect(read('first.html')).not.toContain('who1');
});

test('replaces only an earlier report, only when asked, and spares what the user added', async () => {
  const own = write('own.html', ['<p>mine</p>']);
  await expect(map(space, { ...quick, out: own, overwrite: true })).rejects.toThrow(/is not a Beliefspace report/);
  await expect(map(space, { ...quick, out: folder, overwrite: true })).rejects.toThrow(/holds other files/);
  expect(read('own.html')).toBe('<p>mine</p>');

  const out = at('again.html');
  await map(space, { ...quick, keywords: ['should|the|a|we'], out });
  expect(existsSync(at('again-files', 'figures', 'keyword-1.svg'))).toBe(true);
  write('again-files/figures/edited.svg', ['mine']);
  await expect(map(space, { ...quick, out })).rejects.toThrow(/overwrite/);
  await map(space, { ...quick, out, overwrite: true, personIds: true });
  expect(read('again-files', 'figures', 'edited.svg')).toBe('mine');
  expect(existsSync(at('again-files', 'figures', 'keyword-1.svg'))).toBe(false);
  expect(read('again-files', 'tables', 'people.csv')).toContain('who1,');
});

test('takes groups and a survey from files, and refuses those about other people', async () => {
  const rows = (cells: (i: number) => string) => space.votes.people.map((id, i) => `${id};${cells(i)}`);
  const parties = write('groups.csv', [
    'Person;Party;Email',
    ...rows((i) => `${i < 30 ? 'A' : 'B'};m${i}@example.org`),
  ]);
  const stances = write('survey.csv', [
    'person;statement;vote',
    ...rows((i) => `Cats;${i < 24 ? 'agree' : 'disagree'}`),
  ]);
  const warnings = [];
  const options = {
    ...quick,
    groups: parties,
    stances,
    out: at('survey'),
    onWarning: (warning) => warnings.push(warning),
  };
  expect((await map(space, options)).polarization).toMatchObject([{ issue: 'Cats', agree: 24, disagree: 36 }]);
  expect(read('survey', 'tables', 'divisive-1.csv')).toContain('Cats,0.8,0,60,0.8,');
  expect(read('survey', 'report.html')).not.toContain('example.org');
  expect(warnings).toEqual([expect.stringMatching(/"Email" in .* is left out/)]);

  const strangers = write('strangers.csv', ['person,party', 'x,A', 'y,B']);
  await expect(map(space, { out: at('none.html'), groups: strangers })).rejects.toThrow(/names none of the people/);
  expect(existsSync(at('none.html'))).toBe(false);
});

test('a cancelled job writes nothing', async () => {
  const controller = new AbortController();
  const options = { out: at('stopped.html'), signal: controller.signal, onProgress: () => controller.abort() };
  await expect(map(space, options)).rejects.toMatchObject({ name: 'AbortError' });
  expect(readdirSync(folder).filter((name) => name.startsWith('stopped'))).toEqual([]);
});

test.each([1, 3])('maps a single vote in %i dimensions', async (dimensions) => {
  const columns = { person: Int32Array.of(0), statement: Int32Array.of(0), stance: Int8Array.of(1) };
  const single = spaceOf(createVotes(['a'], [{ id: '0', text: 'Alone' }], columns), dimensions);
  await map(single, { out: at(`single-${dimensions}.html`) });
  expect(read(`single-${dimensions}.html`)).toContain('1 vote by 1 person on 1 statement.');
  expect(read(`single-${dimensions}-files`, 'figures', 'beliefs.svg')).not.toContain('NaN');
});

const ddo = fileURLToPath(new URL('../../../../shared/data/ddo-issues', import.meta.url));
const withShared = existsSync(ddo) ? test : test.skip;

withShared('the partisan gaps of ddo-issues are the published ones (needs ../shared)', async () => {
  const { votes } = await readVotes(join(ddo, 'votes.csv'));
  const [party] = groupPeople(votes.people, await readGroups(join(ddo, 'groups.csv')));
  const ours = new Map(groupAgreement(votes, party).issues.map((row) => [votes.statements[row.issue].text, row]));
  const { columns } = await readTable(join(ddo, 'published-polarization.csv'));
  const published = Object.fromEntries(columns.map(({ name, cells }) => [name, cells]));
  expect(published.Social_issue).toHaveLength(48);
  for (const [row, issue] of published.Social_issue.entries()) {
    expect(ours.get(issue).gap).toBeCloseTo(Number(published.Absolute_difference[row]), 12);
    expect(ours.get(issue).votes).toEqual([Number(published.N_Dem[row]), Number(published.N_Rep[row])]);
  }
});

test('groups and maps a file of votes with no space, says when there is one group, and shows passes', async () => {
  const vote = (person: number, s: number) =>
    s === 0 && person % 5 === 0 ? 'pass' : person < 25 === (s % 2 === 0) ? 'agree' : 'disagree';
  const table = (name: string, cell) =>
    write(name, [
      'person,statement,vote',
      ...Array.from({ length: 320 }, (_, row) => `who${row >> 3},Plan ${row % 8},${cell(row >> 3, row % 8)}`),
    ]);
  const path = table('town.csv', vote);
  const found = await groups(path);
  expect(groupsToCsv(found)).toMatch(/^person,group,probability\nwho0,A,[\d.]+\n/);
  expect(found.groups).toMatchObject([
    { name: 'A', size: 25 },
    { name: 'B', size: 15 },
  ]);
  expect(found.statements[0]).toMatchObject({ pass: 8, groups: { A: { agree: 20, disagree: 0, pass: 5 } } });

  expect(await map(path, { out: at('town') })).toMatchObject({
    people: 40,
    found: { sizes: [25, 15] },
    polarization: [],
  });
  expect(read('town', 'report.html')).toContain(
    'Data: town.csv. 312 votes by 40 people on 8 statements, and 8 passes.',
  );
  expect(read('town', 'report.html')).not.toContain(folder);

  const warnings = [];
  await groups(
    table('agreed.csv', () => 'agree'),
    { onWarning: (warning) => warnings.push(warning) },
  );
  expect(warnings).toEqual([expect.stringMatching(/one opinion group only/)]);
});

withShared(
  'Brexit’s camps divide over opposing it, and self-descriptions make no headline (needs ../shared)',
  async () => {
    const { divisive, bridging, selfDescriptions } = await groups(join(ddo, '../polis/brexit-consensus'));
    expect(divisive.slice(0, 3).map(({ statement }) => statement)).toContain(
      'Labour should oppose the Brexit process.',
    );
    expect(selfDescriptions.map(({ statement }) => statement)).toContain('I voted to Leave.');
    expect([...divisive, ...bridging].filter(({ statement }) => /^I (voted|consider|can)/.test(statement))).toEqual([]);
  },
);
