// What the votes that `ask` chooses teach, beside votes at random, on Polis exports.
// npx tsx bench/prediction/ask.ts EXPORT...
import { createVotes, filterVotes, type Stance, splitVotes, type Votes, voteColumns } from '@beliefspace/core';
import {
  createChooser,
  expectedSupport,
  fitPredictor,
  type PlacedStatement,
  type Predictor,
  updatePredictor,
} from '@beliefspace/prediction';
import { auc, createRandom, mean, shuffle } from '@beliefspace/stats';
import { openConversation, rowsByStatement } from './conversation.js';

type Conversation = Awaited<ReturnType<typeof openConversation>>;
const random = createRandom(Number(process.env.SEED ?? 1));
/** How often it is drawn who is offered and who is scored. */
const DRAWS = 3;

/** Sums lists by their names. */
function collector(): { add(name: string, value: number): void; means(): Record<string, number> } {
  const lists: Record<string, number[]> = {};
  return {
    add(name, value) {
      lists[name] = [...(lists[name] ?? []), value];
    },
    means: () =>
      Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, mean(list.filter(Number.isFinite))])),
  };
}

/** A new statement, with the rows of the votes that may be asked for, and of those that are scored. */
interface Case {
  draft: PlacedStatement;
  offered: number[];
  scored: number[];
}

/** The AUC of the scored votes, and for each statement whether the interval of their support holds it. */
function score(predictor: Predictor, votes: Votes, cases: Case[], placed: PlacedStatement[]) {
  const { person, stance } = voteColumns(votes);
  const voters = cases.map(({ scored }) => scored.map((row) => predictor.people[person[row]]));
  const pAgree = voters.flatMap((some, i) => some.map((voter) => predictor.predict(voter, placed[i])?.pAgree ?? 0.5));
  const stances = cases.map(({ scored }) => scored.map((row) => stance[row]));
  const covered = stances.map((own, i) => {
    const [low, high] = expectedSupport(predictor, voters[i], placed[i])?.interval ?? [0, 0];
    const share = mean(own.map((value) => Number(value > 0)));
    return Number(low <= share && share <= high);
  });
  return { auc: auc(stances.flat(), pAgree), covered };
}

/** A statement with 60 voters besides its author offers two thirds of them, and 40 at least. The rest are scored. */
async function askPeople({ votes, fit, draftsOf, place }: Conversation): Promise<Record<string, number>> {
  const figures = collector();
  const { person, statement } = voteColumns(votes);
  const folds = votes.statements.map(({ id }) => Number(id) % 5);
  for (let fold = 0; fold < 5; fold++) {
    const { train } = splitVotes(votes, folds, fold);
    const predictor = fit(train);
    const isOther = (row: number): boolean =>
      predictor.people[person[row]].historyLength > 0 &&
      votes.people[person[row]] !== votes.statements[statement[row]].author;
    const voted = [...rowsByStatement(votes)]
      .map(([index, rows]) => ({ index, rows: rows.filter(isOther) }))
      .filter(({ index, rows }) => folds[index] === fold && rows.length >= 60);
    if (voted.length === 0) continue;
    const drafts = await place(predictor, draftsOf(voted.map(({ index }) => index)));
    const { model } = predictor.model.votes as NonNullable<Predictor['model']['votes']>;
    for (const [i, { index }] of voted.entries()) model.priors.set(drafts[i].traits, 2 * model.size * index);
    const blind = fitPredictor(train, predictor.beliefs, { frozen: model.vectors, kernels: [] });
    const choose = createChooser(predictor, 'statement', predictor.people);
    for (let draw = 0; draw < DRAWS; draw++) {
      const cases = voted.map(({ index, rows }, i) => {
        const offered = shuffle([...rows], random);
        const scored = offered.splice(Math.max(40, Math.round((2 * rows.length) / 3)));
        return { index, draft: drafts[i], offered, scored };
      });
      const chosen = ({ draft, offered }: Case, count: number): number[] => {
        const voters = choose(
          draft,
          offered.map((row) => person[row]),
          count,
        );
        return offered.filter((row) => voters.includes(person[row]));
      };
      const byChance = ({ offered }: Case, count: number): number[] => offered.slice(0, count);
      const runs = [
        ['no votes', predictor, byChance, 0],
        ['5 chosen', predictor, chosen, 5],
        ['20 chosen', predictor, chosen, 20],
        ['5 random', predictor, byChance, 5],
        ['20 random', predictor, byChance, 20],
        ['10 random, no text', blind, byChance, 10],
      ] as const;
      for (const [name, start, pick, count] of runs) {
        const asked = new Set(cases.flatMap((own) => pick(own, count)));
        const cast = filterVotes(votes, (row) => folds[statement[row]] !== fold || asked.has(row));
        const after = count ? await updatePredictor(start, cast) : start;
        const placed = cases.map(({ index, draft }) => (count ? after.statements[index] : draft));
        const scores = score(after, votes, cases, placed);
        figures.add(`AUC, ${name}`, scores.auc);
        if (start === predictor) for (const covers of scores.covered) figures.add(`coverage, ${name}`, covers);
      }
    }
  }
  return figures.means();
}

/** A fifth of the people are newcomers. One with 60 votes offers two thirds of them, and the rest are scored. */
function askStatements({ votes, fit }: Conversation): Record<string, number> {
  const { person, statement, stance } = voteColumns(votes);
  const predictor = fit(filterVotes(votes, (row) => person[row] % 5 > 0));
  const turned: Votes = createVotes(
    votes.statements.map(({ id }) => id),
    votes.people.map((id) => ({ id, text: id })),
    { person: statement, statement: person, stance },
  );
  const cases = [...rowsByStatement(turned)]
    .filter(([who, rows]) => who % 5 === 0 && rows.length >= 60)
    .flatMap(([, rows]) => Array.from({ length: DRAWS }, () => shuffle([...rows], random)))
    .map((rows) => ({ scored: rows.splice(Math.round((2 * rows.length) / 3)), offered: rows }));
  const choose = createChooser(predictor, 'person', predictor.statements);
  const chosen = (offered: number[], count: number): number[] => {
    const picked = choose(
      predictor.placePerson([]),
      offered.map((row) => statement[row]),
      count,
    );
    return offered.filter((row) => picked.includes(statement[row]));
  };
  const aucAfter = (pick: (offered: number[]) => number[]): number => {
    const pAgree = cases.flatMap(({ offered, scored }) => {
      const history = pick(offered).map((row) => ({
        statement: predictor.statements[statement[row]],
        stance: stance[row] as Stance,
      }));
      const newcomer = predictor.placePerson(history);
      return scored.map((row) => predictor.predict(newcomer, predictor.statements[statement[row]])?.pAgree ?? 0.5);
    });
    return auc(
      cases.flatMap(({ scored }) => scored.map((row) => stance[row])),
      pAgree,
    );
  };
  return {
    newcomers: cases.length / DRAWS,
    '10 chosen': aucAfter((offered) => chosen(offered, 10)),
    '10 random': aucAfter((offered) => offered.slice(0, 10)),
    '20 random': aucAfter((offered) => offered.slice(0, 20)),
  };
}

for (const path of process.argv.slice(2)) {
  const conversation = await openConversation(path);
  console.log(path, { perStatement: await askPeople(conversation), perPerson: askStatements(conversation) });
}
