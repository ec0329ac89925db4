// What the votes that `ask` chooses teach, beside votes at random, on Polis exports.
// npx tsx bench/prediction/ask.ts EXPORT...
import { createVotes, filterVotes, type Stance, splitVotes, type Votes, voteColumns } from '@beliefspace/core';
import { createChooser, expectedSupport, fitPredictor, type Predictor, updatePredictor } from '@beliefspace/prediction';
import { auc, createRandom, mean, shuffle } from '@beliefspace/stats';
import { openConversation, rowsByStatement } from './conversation.js';

type Conversation = Awaited<ReturnType<typeof openConversation>>;
const random = createRandom(Number(process.env.SEED ?? 1));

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

/** A statement with 60 voters besides its author offers two thirds of them, and 40 at least. The rest are scored. */
async function askPeople({ votes, fit, draftsOf, place }: Conversation): Promise<Record<string, number>> {
  const figures = collector();
  const { person, statement, stance } = voteColumns(votes);
  const folds = votes.statements.map(({ id }) => Number(id) % 5);
  for (let fold = 0; fold < 5; fold++) {
    const { train } = splitVotes(votes, folds, fold);
    const predictor = fit(train);
    const isOther = (row: number): boolean =>
      predictor.people[person[row]].historyLength > 0 &&
      votes.people[person[row]] !== votes.statements[statement[row]].author;
    const cases = [...rowsByStatement(votes)]
      .map(([index, rows]) => ({ index, rows: shuffle(rows.filter(isOther), random) }))
      .filter(({ index, rows }) => folds[index] === fold && rows.length >= 60)
      .map(({ index, rows }) => ({
        index,
        scored: rows.splice(Math.max(40, Math.round((2 * rows.length) / 3))),
        offered: rows,
      }));
    if (cases.length === 0) continue;
    const drafts = await place(predictor, draftsOf(cases.map(({ index }) => index)));
    const choose = createChooser(predictor, 'statement', predictor.people);
    const chosen = (i: number, count: number): number[] => {
      const voters = choose(
        drafts[i],
        cases[i].offered.map((row) => person[row]),
        count,
      );
      return cases[i].offered.filter((row) => voters.includes(person[row]));
    };
    const byChance = (i: number, count: number): number[] => cases[i].offered.slice(0, count);
    const { model } = predictor.model.votes as NonNullable<Predictor['model']['votes']>;
    const priorsOf = (by: Predictor): Float64Array => by.model.votes?.model.priors as Float64Array;
    for (const [i, { index }] of cases.entries()) priorsOf(predictor).set(drafts[i].traits, 2 * model.size * index);
    const blind = fitPredictor(train, predictor.beliefs, { frozen: model.vectors, kernels: [] });
    const runs = [
      ['no votes', predictor, byChance, 0],
      ['5 chosen', predictor, chosen, 5],
      ['20 chosen', predictor, chosen, 20],
      ['5 random', predictor, byChance, 5],
      ['20 random', predictor, byChance, 20],
      ['10 random, no text', blind, byChance, 10],
    ] as const;
    for (const [name, start, pick, count] of runs) {
      const asked = new Set(cases.flatMap((_, i) => pick(i, count)));
      const cast = filterVotes(votes, (row) => folds[statement[row]] !== fold || asked.has(row));
      const after = count ? await updatePredictor(start, cast) : start;
      const placedAt = (i: number) => (count ? after.statements[cases[i].index] : drafts[i]);
      const pAgree = cases.flatMap(({ scored }, i) =>
        scored.map((row) => after.predict(after.people[person[row]], placedAt(i))?.pAgree ?? 0.5),
      );
      figures.add(
        `AUC, ${name}`,
        auc(
          cases.flatMap(({ scored }) => scored.map((row) => stance[row])),
          pAgree,
        ),
      );
      for (const [i, { scored }] of cases.entries()) {
        const [low, high] = expectedSupport(
          after,
          scored.map((row) => after.people[person[row]]),
          placedAt(i),
        )?.interval ?? [0, 0];
        const share = mean(scored.map((row) => Number(stance[row] > 0)));
        if (start === predictor) figures.add(`coverage, ${name}`, Number(low <= share && share <= high));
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
    .map(([, rows]) => shuffle(rows, random))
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
    newcomers: cases.length,
    '10 chosen': aucAfter((offered) => chosen(offered, 10)),
    '10 random': aucAfter((offered) => offered.slice(0, 10)),
    '20 random': aucAfter((offered) => offered.slice(0, 20)),
  };
}

for (const path of process.argv.slice(2)) {
  const conversation = await openConversation(path);
  console.log(path, { perStatement: await askPeople(conversation), perPerson: askStatements(conversation) });
}
