import { expect, test } from '@jest/globals';
import * as core from '../src/index.js';

const statements = [{ id: '0', text: 'Cap rents.' }];
const votesOf = (person, statement, stance) => core.createVotes(['a', 'b'], statements, { person, statement, stance });
const item = { name: 'x', range: [1, 5], reversed: false, kind: null, levels: 5 };
const panelOf = (answers, design = {}) =>
  core.createPanel({ people: ['a', 'b'], waves: ['1'], items: [item], ...design }, Float64Array.from(answers));

test.each([
  [() => votesOf([0, 1], [0], [1, 1]), /`statement` must have 2 entries/],
  [() => votesOf([0], [0], [1, 1]), /`stance` must have 1 entries/],
  [() => votesOf([0], [0], [7]), /7 is not a stance/],
  [() => votesOf([0], [0], ['agree']), /"agree" is not a stance/],
  [() => votesOf([2], [0], [1]), /no person at position 2/],
  [() => votesOf([0], [-1], [1]), /no statement at position -1/],
  [() => core.beliefOf(0, 0), /0 is not a stance/],
  [() => core.assignFolds(votesOf([0], [0], [1]), 2.5, 1), /2.5 folds/],
  [() => core.splitVotes(votesOf([0], [0], [1]), [0, 1], 0), /`folds` must have 1 entries/],
  [() => core.createVectors(2, 1.5), /1.5 dimensions/],
  [() => core.selectVectors(core.createVectors(2, 3), [2]), /no vector at position 2/],
  [() => core.vectorAt({ count: 2, dimensions: 3, values: new Float32Array(5) }, 1), /must have 6 entries/],
  [() => panelOf([0]), /`answers` must have 2 entries/],
  [() => panelOf([0, Infinity]), /infinite/],
  [() => panelOf([0, 1], { arms: ['control'] }), /`arms` must have 2 entries/],
  [() => panelOf([0, 1], { intervention: { before: 0, after: 1 } }), /no wave at position 1/],
  [() => core.selectPeople(panelOf([0, 1]), [2]), /no person at position 2/],
])('a wrong shape is refused: %#', (call, message) => {
  expect(call).toThrow(core.InputError);
  expect(call).toThrow(message);
});

test('plain arrays become typed columns', () => {
  expect(core.voteColumns(votesOf([1], [0], [-1]))).toEqual({
    person: Int32Array.of(1),
    statement: Int32Array.of(0),
    stance: Int8Array.of(-1),
  });
});
