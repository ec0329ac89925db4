import { createVotes, filterVotes, selectVectors, splitVotes, voteColumns } from '@beliefspace/core';
import { auc, mean, pearson, symmetricInverse } from '@beliefspace/stats';
import { describe, expect, test } from '@jest/globals';
import { areAlternatives } from '../src/alternatives.js';
import * as prediction from '../src/index.js';
import { priorPrecision } from '../src/vote-model/prior-precision.js';
import { information } from '../src/vote-model/traits.js';
import { simulate } from './voters.js';

const { votes, beliefs, chance } = simulate(200, 100, 3);
const frozen = [prediction.midpoints(beliefs)];
const columns = voteColumns(votes);
const first = (vectors, count) => selectVectors(vectors, [...Array(count).keys()]);
const draftOf = (index) => ({
  statements: [{ text: 'a draft' }],
  beliefs: selectVectors(beliefs, [2 * index, 2 * index + 1]),
  frozen: [selectVectors(frozen[0], [index])],
});
const { train, test: unseen } = splitVotes(
  votes,
  votes.statements.map((_, s) => Number(s >= 80)),
  1,
);
const earlier = createVotes(votes.people, votes.statements.slice(0, 80), voteColumns(train));
const predictor = prediction.fitPredictor(earlier, first(beliefs, 160), {
  frozen: [first(frozen[0], 80)],
  place: true,
});
const chances = (statement, by = predictor) => by.people.map((person) => by.predict(person, statement).pAgree);
const DIVISIVE = [...Array(80).keys()].sort((a, b) => chance(0, b) - chance(0, a))[0];

test('placed beliefs make signed d* order votes as the probabilities do, on voted and on new statements', () => {
  const whole = prediction.fitPredictor(train, beliefs, { frozen, place: true });
  for (const part of [train, unseen]) {
    const heldOut = prediction.predictHeldOut(train, part, whole.beliefs, whole.model);
    expect(auc(heldOut.stance, prediction.leanings(heldOut))).toBeGreaterThan(
      auc(heldOut.stance, heldOut.pAgree) - 0.02,
    );
    expect(mean(heldOut.pAgree.map((p, row) => Number(p > 0.5 === heldOut.nearest[row] > 0)))).toBeGreaterThan(0.88);
  }
});

test('a draft unlike every voted statement has no basis', () => {
  const draft = draftOf(90);
  expect(prediction.basisOf(predictor, predictor.placeStatements(draft)[0])).toBe('text');
  // No statement has any length along the last dimension.
  draft.frozen[0].values.fill(0.01)[11] = 1;
  expect(prediction.basisOf(predictor, predictor.placeStatements(draft)[0])).toBe('none');
});

describe('direction', () => {
  const placed = predictor.placeStatements(draftOf(DIVISIVE));
  const known = chances(predictor.statements[DIVISIVE]);
  const judged = async (inference) => {
    const classify = async (pairs) =>
      pairs.map((pair) => (pair.includes(`s${DIVISIVE}`) ? inference : { entailment: 0, contradiction: 0 }));
    return (await prediction.checkDirection(predictor, placed, ['a draft'], classify))[0];
  };

  test.each([
    ['same', 1, { entailment: 0.99, contradiction: 0 }],
    ['opposite', -1, { entailment: 0, contradiction: 0.999 }],
  ])(
    'the %s borrows the votes with the sign %d, in probabilities and in distances',
    async (relation, sign, inference) => {
      const draft = await judged(inference);
      expect([prediction.relationOf(draft.neighbours[0]), prediction.basisOf(predictor, draft)]).toEqual([
        relation,
        'rewording',
      ]);
      expect(sign * pearson(chances(draft), known)).toBeGreaterThan(0.97);
      const agreeing = predictor.people.map(
        (person, i) => predictor.predict(person, draft).nearest * sign > 0 === known[i] > 0.5,
      );
      expect(mean(agreeing.map(Number))).toBeGreaterThan(0.8);
    },
  );

  test('a contradiction that the model is unsure of changes little', async () => {
    const draft = await judged({ entailment: 0, contradiction: 0.7 });
    expect(prediction.relationOf(draft.neighbours[0])).toBe('related');
    expect(pearson(chances(draft), chances(placed[0]))).toBeGreaterThan(0.99);
  });

  test.each([
    ['I am under 30 years old', 'related'],
    ['The rate should be 999%', 'related'],
    ['I am not a student', 'opposite'],
  ])('"%s" contradicts its neighbour, and is %s', async (text, relation) => {
    const classify = async (pairs) => pairs.map(() => ({ entailment: 0, contradiction: 0.999 }));
    const [draft] = await prediction.checkDirection(predictor, placed, [text], classify);
    expect(prediction.relationOf(draft.neighbours[0])).toBe(relation);
  });

  test('unchecked, the interval holds both readings', () => {
    const keen = predictor.people.filter((_, i) => known[i] > 0.85);
    const [low, high] = prediction.expectedSupport(predictor, keen, placed[0]).interval;
    expect(low).toBeLessThan(0.15);
    expect(high).toBeGreaterThan(0.85);
  });
});

test("a statement's prior has its own variances and the residuals' correlation, shrunk by n / (n + traits)", () => {
  // Six residuals whose sums of products are 12, 12 and 8, so their correlation is 2/3.
  const residuals = [
    [2, 2],
    [-2, -2],
    [1, 1],
    [-1, -1],
    [1, -1],
    [-1, 1],
  ];
  const [a, b, , d] = symmetricInverse(priorPrecision(residuals, 2)([0, 0, 4, 9]), 2);
  expect([a, b, d].map((value) => value.toFixed(9))).toEqual(
    [4, (6 / 8) * (2 / 3) * 2 * 3, 9].map((value) => value.toFixed(9)),
  );
  expect([...priorPrecision([], 2)([0, 0, 4, 0.25])].map(Math.abs)).toEqual([0.25, 0, 0, 4]);
});

describe('a live conversation', () => {
  const added = {
    beliefs: selectVectors(beliefs, [...Array(200).keys()].slice(160)),
    frozen: [selectVectors(frozen[0], [...Array(100).keys()].slice(80))],
  };
  const errorOn = (by, index) =>
    mean(chances(by.statements[index], by).map((p, person) => (p - chance(person, index)) ** 2));
  const fresh = [...Array(100).keys()].slice(80);
  const withVotes = (voters) =>
    prediction.updatePredictor(
      predictor,
      filterVotes(
        votes,
        (row) => columns.statement[row] < 80 || voters(columns.statement[row]).includes(columns.person[row]),
      ),
      { added },
    );
  const offered = (index) => [...columns.person.filter((_, row) => columns.statement[row] === index)];

  test('each voter chosen is the one who shrinks the variance of log-odds most, by a search with whole inverses', () => {
    const [draft] = predictor.placeStatements(draftOf(90));
    const z = predictor.people.map(({ traits }) => [1, ...traits.subarray(1, 9)]);
    const varianceAfter = (voters) => {
      const precision = priorPrecision(predictor.model.votes.model.residuals, 9)(draft.traits);
      for (const voter of voters) {
        const weight = information(draft.traits, predictor.people[voter].traits);
        for (const at of precision.keys()) precision[at] += weight * z[voter][Math.floor(at / 9)] * z[voter][at % 9];
      }
      const covariance = symmetricInverse(precision, 9);
      return mean(
        z.map((row) =>
          covariance.reduce((total, value, at) => total + value * row[Math.floor(at / 9)] * row[at % 9], 0),
        ),
      );
    };
    const allowed = offered(90).slice(0, 25);
    const best = [];
    while (best.length < 4) {
      const tried = allowed
        .filter((voter) => !best.includes(voter))
        .map((voter) => [varianceAfter([...best, voter]), voter]);
      best.push(tried.sort(([a], [b]) => a - b)[0][1]);
    }
    expect(prediction.createChooser(predictor, 'statement', predictor.people)(draft, allowed, 4)).toEqual(best);
  });

  test('more votes narrow the interval', async () => {
    const by = await withVotes((index) => offered(index).slice(0, index % 2 ? 1 : 20));
    const widths = fresh.map((index) =>
      prediction.expectedSupport(by, by.people, by.statements[index]).interval.reduce((low, high) => high - low),
    );
    const [many, one] = [0, 1].map((odd) => mean(widths.filter((_, i) => i % 2 === odd)));
    expect(many).toBeLessThan(0.85 * one);
  });

  test.each([
    ['a few', 10],
    ['many', 200],
  ])('an update with %s votes predicts as a new fit does', async (_, count) => {
    const updated = await withVotes((index) => offered(index).slice(0, count));
    const anew = prediction.fitPredictor(updated.votes, beliefs, { frozen });
    expect(updated.model.votes.model.fittedVotes === earlier.table.numRows).toBe(count === 10);
    const [ours, theirs] = [updated, anew].map((by) =>
      Math.sqrt(mean(votes.statements.map((_, index) => errorOn(by, index)))),
    );
    expect(ours).toBeLessThan(theirs + 0.005);
  });
});

test.each([
  ['We need a seafood restaurant.', 'I would like to see more bakeries.', true],
  ['The voting age should be 16.', 'The voting age should be 21.', true],
  ['We need more buses.', 'We need fewer buses.', false],
  ['We need more buses.', 'We do not need more buses.', false],
  ['Cannabis would boost the economy.', 'Cannabis would hurt the economy.', false],
])('"%s" and "%s" are alternatives: %p', (first, second, expected) => {
  expect([areAlternatives(first, second), areAlternatives(second, first)]).toEqual([expected, expected]);
});
