import { createVectors, createVotes, vectorAt, voteColumns } from '@beliefspace/core';
import { createRandom, mean, sigmoid } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { midpoints } from '../src/index.js';
import { firstFit } from '../src/vote-model/first-fit.js';
import { fitVoteModel } from '../src/vote-model/fit-vote-model.js';
import { TextRegression } from '../src/vote-model/ridge.js';
import { traitLogit } from '../src/vote-model/traits.js';
import { voteLogits } from '../src/vote-model/vote-model.js';
import { simulate } from './voters.js';

test.each([
  [4, 6, [-0.03681, 0.030396, -1.045574, 0.020722, 0.084032, -0.156782, 0.364245]],
  [6, 3, [0.326126, 0.634418, -0.416315, 0.177397]],
])("the regression on %d topics of %d dimensions is scikit-learn's ridge", (count, dimensions, expected) => {
  const topics = createVectors(count, dimensions);
  topics.values.set(topics.values.map((_, at) => Math.sin(at ** 2 + 1)));
  const regression = new TextRegression(topics);
  regression.penalise(0.5);
  const fit = regression.fit(Array.from({ length: count }, (_, i) => Math.cos(2 * i)));
  for (let row = 0; row < count; row++) {
    // The expected values are the slopes, then the intercept.
    const topic = vectorAt(topics, row);
    const sum = topic.reduce(
      (total, value, i) => total + (value / Math.hypot(...topic)) * expected[i],
      expected.at(-1),
    );
    expect(regression.fitted(fit, row)).toBeCloseTo(sum, 5);
  }
});

test('unsure traits give about the mean probability over their draws', () => {
  // Four million draws in NumPy give .860. The means alone would give .921.
  const logit = traitLogit(Float64Array.of(0.5, 1.2, 0.3, 0.2), Float64Array.of(1, 0.8, 1, 0.5));
  expect(Math.abs(sigmoid(logit) - 0.86)).toBeLessThan(0.01);
});

const { votes, beliefs, chance } = simulate(300, 120, 2);
const model = fitVoteModel(votes, beliefs);

test('the model finds the true probabilities, and the spread that the text leaves open', () => {
  const columns = voteColumns(votes);
  const errors = voteLogits(model, columns).map(
    (logit, row) => (sigmoid(logit) - chance(columns.person[row], columns.statement[row])) ** 2,
  );
  // Maximum likelihood with just the one true factor would miss by sqrt(840 traits x .17 / 14,400 votes) = .10.
  expect(Math.sqrt(errors.reduce((a, b) => a + b) / errors.length)).toBeLessThan(0.1);
  // The simulated biases have a variance of .25 that no text explains.
  expect(model.textPrior.variances[0]).toBeGreaterThan(0.15);
  expect(model.textPrior.variances[0]).toBeLessThan(0.4);
});

test('with three votes a person on statements that lean one way, their opinion is not taken for a bias', () => {
  const random = createRandom(1);
  const [people, topics, each] = [1500, 10, 3];
  const leans = Array.from({ length: topics }, (_, topic) => (topic < 8 ? 2.5 : -2.5));
  const statements = Array.from({ length: 1500 }, (_, index) => ({ id: String(index), text: `s${index}` }));
  const vectors = createVectors(2 * statements.length, topics);
  for (let row = 0; row < vectors.count; row++) vectorAt(vectors, row)[(row >> 1) % topics] = 1;
  const opinions = Array.from({ length: people }, () => random.normal());
  const person = Int32Array.from({ length: people * each }, (_, row) => Math.floor(row / each));
  const statement = person.map((_, row) => (row % each) * 500 + random.integer(500));
  const stance = Int8Array.from(person, (voter, row) =>
    random.uniform() < sigmoid(opinions[voter] * leans[statement[row] % topics]) ? 1 : -1,
  );
  const sparse = createVotes(
    opinions.map((_, index) => `p${index}`),
    statements,
    { person, statement, stance },
  );
  // The two statements that lean the other way tell an opinion from a habit of agreeing.
  const question = { person: Int32Array.from(opinions.keys()), statement: new Int32Array(people).fill(9) };
  const { sweeps } = firstFit(sparse, midpoints(vectors), 9, createRandom(1));
  const logits = voteLogits({ people: sweeps.people.table, statements: sweeps.statements.table, size: 9 }, question);
  const rightSide = mean(opinions.map((opinion, voter) => Number(opinion * logits[voter] < 0)));
  expect(rightSide).toBeGreaterThan(0.75);
});
