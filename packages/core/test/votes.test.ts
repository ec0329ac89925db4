import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as core from '../src/index.js';

const votesOn = (texts) =>
  core.createVotes(
    ['a'],
    texts.map((text, id) => ({ id: String(id), text })),
    {
      person: new Int32Array(texts.length),
      statement: Int32Array.from(texts.keys()),
      stance: new Int8Array(texts.length).fill(1),
    },
  );

test('statements that differ in case, spacing or punctuation share a fold, whatever their order', () => {
  const words = fc.uniqueArray(fc.stringMatching(/^[a-z]{2,8}$/), { minLength: 5, maxLength: 40 });
  const property = fc.property(words, fc.nat(), (texts, seed) => {
    const variants = texts.map((text) => ` "${text[0].toUpperCase()} - ${text.slice(1)}?" `);
    const folds = [...core.assignFolds(votesOn([...texts, ...variants]), 5, seed)];
    expect(folds.slice(texts.length)).toEqual(folds.slice(0, texts.length));
    expect([...core.assignFolds(votesOn(texts.toReversed()), 5, seed)].reverse()).toEqual(folds.slice(0, texts.length));
    const sizes = [0, 1, 2, 3, 4].map((fold) => folds.filter((each) => each === fold).length / 2);
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a split puts each vote on exactly one side', () => {
  const { train, test } = core.splitVotes(votesOn(['a', 'b', 'c', 'd']), [0, 1, 0, 2], 0);
  expect([...core.voteColumns(train).statement]).toEqual([1, 3]);
  expect([...core.voteColumns(test).statement]).toEqual([0, 2]);
});

test("templates wrap a statement's text as it is", () => {
  expect(core.beliefTexts(['Pay $& {} more'])).toEqual([
    'I agree with the following: Pay $& {} more',
    'I disagree with the following: Pay $& {} more',
  ]);
  expect(core.beliefTexts(['x'], core.parseTemplate('Ja: {}|Nein: {}'))).toEqual(['Ja: x', 'Nein: x']);
  for (const text of ['constructor', '{} yes|{} no', 'Yes|No'])
    expect(() => core.parseTemplate(text)).toThrow(/not a template/);
});
