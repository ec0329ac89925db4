// Small simulated files under the names that the manual gives to the reader's own.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { voteColumns } from '@beliefspace/core';
import { simulateVoters, toCsv } from '@beliefspace/data';
import { createRandom } from '@beliefspace/stats';
import { ROOT } from '../../scripts/workspaces.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const random = createRandom(1);

const { votes, groups } = simulateVoters({ people: 300, statements: 10, votes: 1500 });
const texts = votes.statements.map(({ text }) => text);
const columns = voteColumns(votes);
const rows = Array.from(columns.stance, (stance, row) => ({
  person: votes.people[columns.person[row]],
  statement: columns.statement[row],
  stance,
}));

const debates = texts.map((title, index) => ({
  title,
  participant_1_name: 'for',
  participant_1_position: 'Pro',
  participant_2_name: 'against',
  participant_2_position: 'Con',
  votes: rows
    .filter(({ statement }) => statement === index)
    .map(({ person, stance }) => ({
      user_name: person,
      votes_map: { [stance > 0 ? 'for' : 'against']: { 'Agreed with after the debate': true } },
    })),
}));
const users = groups.map(({ person, group }) => {
  const issues = ['Abortion', 'Welfare', 'Torture'].map((issue) => [issue, random.uniform() < 0.5 ? 'Pro' : 'Con']);
  return [person, { party: group, big_issues_dict: Object.fromEntries(issues) }];
});

const vectorsOf = (statements) =>
  toCsv(
    ['statement', 'stance', 'vector'],
    statements.flatMap((text) =>
      ['agree', 'disagree'].map((stance) => [text, stance, `[${Array.from({ length: 6 }, () => random.normal())}]`]),
    ),
  );

const [panelHeader, ...panelRows] = read('examples/simulated-panel.csv')
  .trim()
  .split('\n')
  .map((line) => line.split(','));
const firstWave = panelRows.filter(([, wave]) => wave === '1');
const POLIS = 'openData/american-assembly.bowling-green';

const CONTENTS = {
  'votes.csv': toCsv(
    ['person', 'statement', 'vote'],
    rows.map(({ person, statement, stance }) => [person, texts[statement], stance]),
  ),
  'groups.csv': toCsv(['person', 'attribute', 'group'], groups.map(Object.values)),
  'pairs.csv': 'person,statement\np1,Cap rents.\n',
  'vectors.csv': vectorsOf(texts),
  'new-vectors.csv': vectorsOf(['Cap rents.']),
  'likert.csv': 'person,Cap rents.,Cut taxes.\na,5,1\nb,2,3\nc,4,4\n',
  'stsb-en-dev.csv': texts.map((text, index) => `${texts[0]},${text},${index / 2}\n`).join(''),
  'debates.json': JSON.stringify({ ...debates }),
  'users.json': JSON.stringify(Object.fromEntries(users)),
  'panel.csv': read('examples/simulated-panel.csv'),
  'study.json': JSON.stringify({
    items: Object.fromEntries(panelHeader.slice(3, 7).map((item) => [item, { range: [1, 7] }])),
  }),
  'survey.csv': toCsv(
    ['party', ...panelHeader.slice(3, 9)],
    firstWave.map((row, index) => [index % 2 ? 'left' : 'right', ...row.slice(3, 9)]),
  ),
  'yes-no.csv': toCsv(
    ['region', 'weight', ...panelHeader.slice(3, 9)],
    firstWave.map((row, index) => [
      ['north', 'south', 'west'][index % 3],
      0.5 + random.uniform(),
      ...row.slice(3, 9).map((answer) => answer && Number(Number(answer) > 4)),
    ]),
  ),
  [`${POLIS}/comments.csv`]: toCsv(['comment-id', 'comment-body'], [...texts.entries()]),
  [`${POLIS}/votes.csv`]: toCsv(
    ['voter-id', 'comment-id', 'vote'],
    rows.map(({ person, statement, stance }) => [person.slice(1), statement, stance]),
  ),
};

export function writeInputs(folder: string): void {
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
  for (const [name, content] of Object.entries(CONTENTS)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}
