import { beliefPair, createVotes, filterVotes, splitVotes, voteColumns } from '@beliefspace/core';
import { auc, calibrationError, mean } from '@beliefspace/stats';
import { describe, expect, test } from '@jest/globals';
import { fitCalibration } from '../src/calibration.js';
import * as prediction from '../src/index.js';
import { simulate } from './voters.js';

test("a person is the mean of their beliefs, and d* is the paper's Equation 1", () => {
  const statements = ['a', 'b', 'c'].map((text) => ({ id: text, text }));
  const columns = { person: Int32Array.of(0, 0), statement: Int32Array.of(0, 1), stance: Int8Array.of(1, -1) };
  const beliefs = { count: 6, dimensions: 2, values: Float32Array.of(2, 0, 9, 9, 9, 9, 0, 2, 6, 13, 4, 5) };
  const predictor = new prediction.Predictor(createVotes(['voter', 'silent'], statements, columns), beliefs, {
    calibration: [0, 1],
  });
  expect(predictor.predict(predictor.people[0], predictor.statements[2])).toEqual({
    dMin: 5,
    dMax: 13,
    relativeDissonance: 8 / 5,
    nearest: -1,
    pAgree: expect.closeTo(1 / (1 + Math.exp(8 / 18)), 12),
  });
  expect(predictor.predict(predictor.people[1], predictor.statements[2])).toBeNull();
});

test("under vague priors, calibration is scikit-learn's logistic regression", () => {
  const stances = [1, -1, 1, 1, -1, -1, 1, -1, 1, 1];
  const scores = [0.9, 0.4, 0.4, 0.75, 0.15, 0.62, 0.55, 0.12, 0.75, 0.31];
  const [intercept, slope] = fitCalibration(stances, [scores], Array(2).fill({ mean: 0, sd: 1e4 }));
  expect(intercept).toBeCloseTo(-2.36713, 4);
  expect(slope).toBeCloseTo(6.00627, 4);
});

describe('the vote model, on simulated votes', () => {
  const { votes, beliefs, chance, chanceFromText } = simulate(300, 210, 1);
  const { train: seen, test: unseen } = splitVotes(
    votes,
    votes.statements.map((_, s) => s % 3),
    0,
  );
  const train = filterVotes(seen, (row) => row % 3 > 0);
  const predictor = prediction.fitPredictor(train, beliefs);
  const { model } = predictor;

  test.each([0, 'agree', 7])('a stance of %p is refused', (stance) => {
    expect(() => predictor.placePerson([{ statement: predictor.statements[1], stance }])).toThrow(/1 for agree/);
  });

  test.each([
    ['known', filterVotes(seen, (row) => row % 3 === 0), chance],
    ['new', unseen, chanceFromText],
  ])('on %s statements it is calibrated, and near the true probabilities in AUC', (_, heldOut, oracle) => {
    const { person, statement, stance, pAgree } = prediction.predictHeldOut(train, heldOut, beliefs, model);
    const best = auc(
      stance,
      Array.from(person, (voter, row) => oracle(voter, statement[row])),
    );
    expect(auc(stance, pAgree)).toBeGreaterThan(best - 0.06);
    expect(calibrationError(stance, pAgree)).toBeLessThan(0.05);
  });

  test('a newcomer with the same votes as someone is predicted alike', () => {
    const { person, statement, stance } = voteColumns(train);
    const rows = [...person.keys()].filter((row) => person[row] === 7);
    const newcomer = predictor.placePerson(
      rows.map((row) => ({ statement: predictor.statements[statement[row]], stance: stance[row] })),
    );
    for (const target of [predictor.statements[1], predictor.placeStatement(beliefPair(beliefs, 0))]) {
      const [own, newcomers] = [predictor.people[7], newcomer].map((each) => predictor.predict(each, target));
      expect(newcomers.pAgree).toBeCloseTo(own.pAgree, 3);
      expect(newcomers.dMin).toBeCloseTo(own.dMin, 5);
    }
  });

  test('the interval of support mostly holds the true support', () => {
    const hits = [...new Set(voteColumns(unseen).statement)].map((index) => {
      const [low, high] = prediction.expectedSupport(predictor, predictor.people, predictor.statements[index]).interval;
      const truth = mean(votes.people.map((_, person) => chance(person, index)));
      expect(high - low).toBeLessThan(0.7);
      return Number(low <= truth && truth <= high);
    });
    expect(mean(hits)).toBeGreaterThan(0.85);
  });
});

test('without a vote model, p_agree rises with the leaning, whatever the validation statements suggest', () => {
  const { votes, beliefs } = simulate(60, 30, 1);
  const split = prediction.splitForValidation(votes);
  // Swapping the validation statements' beliefs reverses what they suggest, so one of the two fits is misled.
  const swapped = { ...beliefs, values: beliefs.values.slice() };
  for (const index of new Set(voteColumns(split.validation).statement)) {
    beliefPair(swapped, index).agree.set(beliefPair(beliefs, index).disagree);
    beliefPair(swapped, index).disagree.set(beliefPair(beliefs, index).agree);
  }
  for (const vectors of [beliefs, swapped]) {
    expect(prediction.fitStanceModel(split, vectors).calibration[1]).toBeGreaterThan(0);
  }
});

test('votes in which nobody voted twice are refused', () => {
  const { votes } = simulate(50, 20, 1);
  const { person } = voteColumns(votes);
  const single = filterVotes(votes, (row) => person[row] !== person[row - 1]);
  expect(() => prediction.splitForValidation(single)).toThrow(/too few co-votes/);
});
