// Stance prediction on Polis exports, with statements folded by comment-id mod 5 (new statements) and with the votes
// held out where (participant + comment-id) mod 5 = 0 (known statements).
// npx tsx bench/prediction/stances.ts EXPORT...
import { filterVotes, splitVotes, voteColumns } from '@beliefspace/core';
import {
  checkDirection,
  expectedSupport,
  type HeldOutPredictions,
  leanings,
  predictVotes,
} from '@beliefspace/prediction';
import { auc, calibrationError, mean } from '@beliefspace/stats';
import { openConversation, rowsByStatement } from './conversation.js';

/** With fewer voters, an observed share is mostly chance. */
const [FEWEST_IN_GROUP, FEWEST_ON_STATEMENT] = [20, 30];

/** For each statement with enough votes, how much more often `pAgree` is right than the nearest belief. */
function nearestGaps({ statement, stance, pAgree, nearest }: HeldOutPredictions): number[] {
  return [...new Set(statement)].flatMap((index) => {
    const rows = [...statement.keys()].filter((row) => statement[row] === index);
    const gaps = rows.map(
      (row) => Number(pAgree[row] >= 0.5 === stance[row] > 0) - Number(nearest[row] === stance[row]),
    );
    return rows.length >= FEWEST_ON_STATEMENT ? mean(gaps) : [];
  });
}

for (const path of process.argv.slice(2)) {
  const { votes, groups, fit, draftsOf, classify } = await openConversation(path);
  const [attribute] = groups.map((row) => row.attribute);
  const groupOf = new Map(groups.filter((row) => row.attribute === attribute).map((row) => [row.person, row.group]));
  const answers = new Map<string, Awaited<ReturnType<typeof classify>>[number]>();
  const remembering: typeof classify = async (pairs) => {
    const open = pairs.filter((pair) => !answers.has(String(pair)));
    for (const [i, answer] of (await classify(open)).entries()) answers.set(String(open[i]), answer);
    return pairs.flatMap((pair) => answers.get(String(pair)) ?? []);
  };
  const folds = votes.statements.map(({ id }) => Number(id) % 5);
  const [plain, withAuthors, hits]: [HeldOutPredictions[], HeldOutPredictions[], number[]] = [[], [], []];
  const withoutDirection: HeldOutPredictions[] = [];
  for (let fold = 0; fold < 5; fold++) {
    const { train, test } = splitVotes(votes, folds, fold);
    const predictor = fit(train);
    const { person, statement, stance } = voteColumns(test);
    const tested = rowsByStatement(test);
    const unchecked = predictor.placeStatements(draftsOf([...tested.keys()]));
    for (const [i, index] of [...tested.keys()].entries()) predictor.statements[index] = unchecked[i];
    withoutDirection.push(predictVotes(predictor, test));
    for (const authors of [true, false]) {
      const drafts = draftsOf([...tested.keys()], authors);
      const texts = drafts.statements.map(({ text }) => text);
      const placed = await checkDirection(predictor, predictor.placeStatements(drafts), texts, remembering);
      for (const [i, index] of [...tested.keys()].entries()) predictor.statements[index] = placed[i];
      const isScored = (row: number): boolean =>
        !authors || votes.statements[statement[row]].author !== votes.people[person[row]];
      (authors ? withAuthors : plain).push(predictVotes(predictor, filterVotes(test, isScored)));
    }
    for (const [index, all] of tested) {
      for (const group of new Set(groupOf.values())) {
        const rows = all.filter(
          (row) => groupOf.get(votes.people[person[row]]) === group && predictor.people[person[row]].historyLength,
        );
        if (rows.length < FEWEST_IN_GROUP) continue;
        const voters = rows.map((row) => predictor.people[person[row]]);
        const [low, high] = expectedSupport(predictor, voters, predictor.statements[index])?.interval ?? [];
        const share = mean(rows.map((row) => Number(stance[row] > 0)));
        hits.push(Number(low !== undefined && high !== undefined && low <= share && share <= high));
      }
    }
  }
  const { person, statement } = voteColumns(votes);
  const isHeldOut = (row: number): boolean => (Number(votes.people[person[row]]) + folds[statement[row]]) % 5 === 0;
  const predictor = fit(filterVotes(votes, (row) => !isHeldOut(row)));
  const known = predictVotes(predictor, filterVotes(votes, isHeldOut));
  const summary = (parts: HeldOutPredictions[]) => ({
    auc: mean(parts.map(({ stance, pAgree }) => auc(stance, pAgree))),
    aucOfSignedDissonance: mean(parts.map((part) => auc(part.stance, leanings(part)))),
    calibrationError: calibrationError(
      parts.flatMap(({ stance }) => [...stance]),
      parts.flatMap(({ pAgree }) => [...pAgree]),
    ),
    worstNearestGaps: parts
      .flatMap(nearestGaps)
      .sort((a, b) => b - a)
      .slice(0, 3)
      .map((gap) => gap.toFixed(2))
      .join(' '),
  });
  console.log(path, {
    newStatements: summary(plain),
    withAuthors: summary(withAuthors).auc,
    withoutDirection: summary(withoutDirection).auc,
    coverage: `${mean(hits)} of ${hits.length}`,
    knownStatements: summary([known]),
    ownVotes: summary([predictVotes(predictor, predictor.votes)]).worstNearestGaps,
  });
}
