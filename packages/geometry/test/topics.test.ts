import { vectorAt } from '@beliefspace/core';
import { expect, test } from '@jest/globals';
import { keywordTopics } from '../src/index.js';
import { normalVectors } from './map-helpers.js';

const statementsOf = (wordings: string[], times: number) =>
  Array.from({ length: times }, (_, i) => wordings.map((text) => ({ id: '', text: `${text} ${i}` }))).flat();

function matches(wordings: string[], keywords?: string[]) {
  const topics = keywordTopics(statementsOf(wordings, 5), normalVectors(10 * wordings.length, 4), { keywords });
  return Object.fromEntries(topics.map(({ keyword, beliefs }) => [keyword, beliefs.length / 10]));
}

test('keywords match whole words in any case, with alternatives, endings and unspaced scripts', () => {
  const wordings = ["GOD's will", 'A goddess', 'Gay-marriage now', 'Taxes', 'Uber就是計程車', 'a.b'];
  expect(matches(wordings, ['god', 'god*', 'gay marriage|taxes', '計程車', 'uber', '.*', 'tax'])).toEqual({
    god: 1,
    'god*': 2,
    'gay marriage|taxes': 2,
    計程車: 1,
    uber: 1,
  });
});

test('the default keywords skip stop words in the language of the statements, and the rest of a name', () => {
  expect(
    matches(['Wir müssen das Klima und die Wälder', 'Das Klima ist nicht', 'Klima Bowling Green', 'Bowling Green und']),
  ).toEqual({ klima: 3, bowling: 2 });
});

test('finds the component on which a topic splits, and its poles', () => {
  const statements = statementsOf(['God', 'Sport'], 40);
  const scores = normalVectors(160, 4);
  // Half of the statements on God lean each way, so that the split is not the one between agree and disagree.
  const lean = (belief) => ((belief >> 2) % 2 === belief % 2 ? 1 : -1);
  for (let belief = 0; belief < 160; belief++) if (belief % 4 < 2) vectorAt(scores, belief)[2] += 6 * lean(belief);
  const warnings = [];
  const [god, sport] = keywordTopics(statements, scores, {
    keywords: ['sport', 'god', 'x'],
    onWarning: (w) => warnings.push(w),
  });
  expect(god).toMatchObject({ keyword: 'god', component: 2, p: 0.004, stanceShare: 0.5 });
  expect([...god.low, ...god.high].map(lean)).toEqual([-1, -1, -1, -1, -1, 1, 1, 1, 1, 1]);
  expect(sport.p).toBeGreaterThan(0.05);
  expect(warnings).toEqual([expect.stringContaining('"x" is left out')]);
});
