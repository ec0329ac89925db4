// Stance prediction on a Polis export, with statements folded by comment-id mod 5 (new statements) and with the votes
// held out where (participant + comment-id) mod 5 = 0 (known statements).
// npx tsx bench/training/prediction.ts EXPORT [--recipe R] [--model M] [--template T] [--threads N] [--folds 01234k]
// In --folds, a digit is a fold of new statements and k is the split of known ones.
import { parseArgs } from 'node:util';
import { filterVotes, splitVotes, type Votes, voteColumns } from '@beliefspace/core';
import { expectedSupport, leanings, Predictor, predictHeldOut } from '@beliefspace/prediction';
import { auc, calibrationError, mean } from '@beliefspace/stats';
import { type FineTuned, fineTune, type RecipeName } from '@beliefspace/training';
import { prepareEvaluation } from '@beliefspace/workflows/space';

/** With fewer voters, a group's observed share is mostly chance. */
const FEWEST_VOTERS = 20;

const text = { type: 'string' } as const;
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { recipe: text, model: text, template: text, threads: text, folds: { ...text, default: '01234k' } },
});
const [path] = positionals;
const { folds: wanted, recipe, threads, ...rest } = values;
const request = { ...rest, recipe: recipe as RecipeName, threads: threads ? Number(threads) : undefined };
const { votes, groups, base, untuned, options, settings } = await prepareEvaluation(path, request);
const groupOf = new Map(groups.map(({ person, group }) => [person, group]));

/** For each new statement and Polis group, whether the interval for those who voted holds their observed share. */
function intervalHits(train: Votes, test: Votes, { beliefs, stanceModel }: FineTuned): number[] {
  const predictor = new Predictor(train, beliefs, stanceModel);
  const { person, statement, stance } = voteColumns(test);
  const cells = new Map<string, number[]>();
  for (const [row, voter] of person.entries()) {
    const group = groupOf.get(votes.people[voter]);
    if (group === undefined || predictor.people[voter].historyLength === 0) continue;
    const key = `${statement[row]} ${group}`;
    cells.set(key, [...(cells.get(key) ?? []), row]);
  }
  return [...cells.values()]
    .filter((rows) => rows.length >= FEWEST_VOTERS)
    .flatMap((rows) => {
      const voters = rows.map((row) => predictor.people[person[row]]);
      const interval = expectedSupport(predictor, voters, predictor.statements[statement[rows[0]]])?.interval;
      const share = mean(rows.map((row) => Number(stance[row] > 0)));
      return interval ? [Number(interval[0] <= share && share <= interval[1])] : [];
    });
}

const folds = votes.statements.map(({ id }) => Number(id) % 5);
const results = [];
for (const fold of [0, 1, 2, 3, 4].filter((digit) => wanted.includes(String(digit)))) {
  const { train, test } = splitVotes(votes, folds, fold);
  const tuned = await fineTune(base, train, { ...options, untuned });
  results.push({
    ...predictHeldOut(train, test, tuned.beliefs, tuned.stanceModel),
    hits: intervalHits(train, test, tuned),
  });
}
const hits = results.flatMap((result) => result.hits);
console.log(path, settings, 'new statements', {
  aucByFold: results.map(({ stance, pAgree }) => auc(stance, pAgree)),
  auc: mean(results.map(({ stance, pAgree }) => auc(stance, pAgree))),
  aucOfSignedDissonance: mean(results.map((result) => auc(result.stance, leanings(result)))),
  calibrationError: calibrationError(
    results.flatMap(({ stance }) => [...stance]),
    results.flatMap(({ pAgree }) => [...pAgree]),
  ),
  intervalCoverage: mean(hits),
  intervals: hits.length,
});

if (wanted.includes('k')) {
  const { person, statement } = voteColumns(votes);
  const isHeldOut = (row: number): boolean => (Number(votes.people[person[row]]) + folds[statement[row]]) % 5 === 0;
  const kept = filterVotes(votes, (row) => !isHeldOut(row));
  const tuned = await fineTune(base, kept, { ...options, untuned });
  const { stance, pAgree } = predictHeldOut(kept, filterVotes(votes, isHeldOut), tuned.beliefs, tuned.stanceModel);
  console.log('known statements', { auc: auc(stance, pAgree), calibrationError: calibrationError(stance, pAgree) });
}
