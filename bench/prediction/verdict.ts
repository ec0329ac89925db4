// The verdict of `evaluate --folds 2` on real votes whose texts are dealt out at random. Direction is left out.
// npx tsx bench/prediction/verdict.ts EXPORT [runs]
import { assignFolds, splitVotes } from '@beliefspace/core';
import { type FoldResult, fitPredictor, predictVotes, scoreBaselines, summariseFolds } from '@beliefspace/prediction';
import { createRandom, shuffle } from '@beliefspace/stats';
import { openConversation } from './conversation.js';

const [path, runs = '20'] = process.argv.slice(2);
const { votes: real, draftsOf } = await openConversation(path);
const verdicts = Array.from({ length: Number(runs) }, (_, seed) => {
  const { statements, beliefs, frozen } = draftsOf(shuffle([...real.statements.keys()], createRandom(seed)));
  const votes = { ...real, statements: statements.map(({ text }, row) => ({ id: String(row), text })) };
  const folds = [0, 1].map((fold): FoldResult => {
    const { train, test } = splitVotes(votes, assignFolds(votes, 2, seed), fold);
    const predictions = predictVotes(fitPredictor(train, beliefs, { frozen, seed }), test);
    const { scores, withoutText } = scoreBaselines(train, predictions, beliefs, { frozen, seed });
    return { predictions, withoutText, stances: scores, triplets: {} };
  });
  return summariseFolds({ votes, settings: {} }, folds).evaluation.verdict;
});
console.log(verdicts.sort().join(' '));
