import { createVotes } from '@beliefspace/core';
import { expect, test } from '@jest/globals';
import { everyone, groupAgreement, groupPeople, isSelfDescription, tallyVotes } from '../src/index.js';

const members = (ids, groupOf, attribute = 'Camp') =>
  ids.map((person, i) => ({ person, attribute, group: groupOf(i) }));

/** Groups a (70 people) and b (80). Each statement gives the numbers who agree, disagree and pass in a, then in b. */
function agreementOf(statements: Record<string, number[]>) {
  const people = Array.from({ length: 150 }, (_, i) => `p${i}`);
  const cells = Object.values(statements).flatMap((counts, statement) =>
    [0, 1].flatMap((group) =>
      [1, -1, 0]
        .flatMap((stance, i) => Array(counts[3 * group + i]).fill(stance))
        .map((stance, i) => ({ person: 70 * group + i, statement, stance })),
    ),
  );
  const columns = (rows) =>
    Object.fromEntries(['person', 'statement', 'stance'].map((name) => [name, rows.map((row) => row[name])]));
  const texts = Object.keys(statements).map((text, id) => ({ id: String(id), text }));
  const passes = { ...columns(cells.filter(({ stance }) => !stance)), abstainers: [] };
  const votes = createVotes(people, texts, columns(cells.filter(({ stance }) => stance)), passes);
  return groupAgreement(
    votes,
    groupPeople(
      people,
      members(people, (i) => (i < 70 ? 'a' : 'b')),
    )[0],
  );
}

test('small groups are left out, so is an attribute that names individuals, and answers come last', () => {
  const ids = Array.from({ length: 30 }, (_, i) => `p${i}`);
  const groupings = groupPeople(ids, [
    ...members(ids, (i) => (i % 2 ? 'Agree' : 'Disagree'), 'I rent'),
    ...members(ids, (i) => `name ${i}`, 'Name'),
    ...members([...ids, 'stranger'], (i) => (i < 3 ? 'few' : i % 2 ? '__proto__' : 'b')),
  ]);
  expect(groupings).toMatchObject([
    { attribute: 'Camp', groups: ['__proto__', 'b'], leftOut: 3 },
    { attribute: 'I rent' },
  ]);
  expect([...groupings[0].groupOf.slice(0, 5)]).toEqual([-1, -1, -1, 0, 1]);
});

test('gaps, their limits, and what divides, bridges and represents', () => {
  const { issues, divisive, bridging, representative } = agreementOf({
    // Newcombe's (1998) worked example, 56/70 against 48/80, whose lower limit is 0.0524.
    Worked: [56, 14, 0, 48, 32, 0],
    Split: [5, 65, 0, 75, 5, 0],
    Rejected: [3, 67, 0, 4, 76, 0],
    Even: [35, 35, 0, 40, 40, 0],
  });
  expect(issues[0]).toMatchObject({
    shares: [0.8, 0.6],
    gap: expect.closeTo(0.2, 9),
    gapLow: expect.closeTo(0.0524, 4),
  });
  expect(divisive.map(({ issue }) => issue)).toEqual([1, 0]);
  expect(bridging).toMatchObject([{ issue: 2, stance: -1 }]);
  expect(representative).toMatchObject([
    [
      { issue: 1, stance: -1 },
      { issue: 0, stance: 1, leadLow: expect.closeTo(0.0524, 4) },
    ],
    [{ issue: 1, stance: 1, inside: { agree: 75, disagree: 5 }, outside: { agree: 5, disagree: 65 } }],
  ]);
});

test('a majority that rests on leaving out the passes is no common ground', () => {
  const { issues, bridging } = agreementOf({ Passed: [33, 13, 24, 70, 5, 5], Held: [60, 5, 5, 70, 5, 5] });
  expect(issues[0].tallies[0]).toEqual({ agree: 33, disagree: 13, pass: 24 });
  expect(bridging.map(({ issue }) => issue)).toEqual([1]);
});

test('the passes of people who only passed count too', () => {
  const passes = { person: [0, 2], statement: [1, 0], abstainers: ['c'] };
  const statements = ['x', 'y'].map((text) => ({ id: text, text }));
  const votes = createVotes(['a', 'b'], statements, { person: [0, 1], statement: [0, 0], stance: [1, -1] }, passes);
  expect(everyone(votes)).toEqual(['a', 'b', 'c']);
  expect(tallyVotes(votes)).toEqual([
    { agree: 1, disagree: 1, pass: 1 },
    { agree: 0, disagree: 0, pass: 1 },
  ]);
});

test('statements that describe the voter are tallied, and in no list', () => {
  const { issues, ...lists } = agreementOf({
    'I am unemployed': [1, 69, 0, 2, 78, 0],
    'I own a business': [65, 5, 0, 2, 78, 0],
  });
  expect(issues).toHaveLength(2);
  expect(lists).toMatchObject({ divisive: [], bridging: [], representative: [[], []] });
});

test.each([
  'I’m a woman',
  'I am aged 18-24.',
  'I am 30 years old or older but under 55',
  'I am in my forties',
  'I am not currently employed',
  'I identify as non-binary',
  'I rent my home',
  'I don’t own a car',
  'I work in the U.S. public sector',
  'I have school-age children',
  'I have lived here for over 10 years',
  'My household’s income is under $50,000 per year',
  'Ich wohne in einer Stadt.',
  'Ich bin über 60 Jahre alt',
  'J’habite à la campagne',
  'Tengo más de 65 años',
  '我是計程車司機',
])('"%s" describes the voter', (text) => expect(isSelfDescription(text)).toBe(true));

test.each([
  'I am prepared to pay a higher tax rate',
  'I am a strong believer in free markets',
  'I am a bit worried about crime',
  'I am 100% behind the new library',
  'I am a farmer and the water rules are unfair',
  'I live in fear of burglars',
  'I own a shop. Parking is the problem.',
  'I work hard and pay too much tax',
  'I voted to remain because I trust the EU',
  'I have no faith in the council',
  'My income tax is wasted',
  'Income should be taxed less',
  'Ich bin für reparierbare Handys',
  'Ich lebe in Wien, aber die Mieten sind zu hoch',
  '我覺得計程車應該納管',
])('"%s" states a view', (text) => expect(isSelfDescription(text)).toBe(false));
