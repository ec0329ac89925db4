// How much of held-out votes the groups explain, beside red-dwarf's: npx tsx bench/groups/held-out.ts
import { createVotes, type Votes } from '@beliefspace/core';
import { findGroups } from '@beliefspace/groups';
import { logLoss, mean } from '@beliefspace/stats';
import { type Answer, CONVERSATIONS, readAnswers, redDwarf } from './polis.js';

const isHeldOut = ({ person, statement }: Answer): boolean => (person + statement) % 5 === 0;

/** The share by which knowing a person's group lowers the log loss of held-out votes, for people with 7 other answers. */
function explained(answers: Answer[], groupOf: (person: number) => number | undefined): number {
  const seen = new Map<number, number>();
  for (const answer of answers) if (!isHeldOut(answer)) seen.set(answer.person, (seen.get(answer.person) ?? 0) + 1);
  const scored = answers.filter(({ person, stance }) => stance !== 0 && (seen.get(person) ?? 0) >= 7);
  const counts = new Map<string, [agree: number, votes: number]>();
  const countsOf = (key: string): [number, number] => counts.get(key) ?? [0, 0];
  const keysOf = ({ person, statement }: Answer): string[] => [`${statement}`, `${statement} ${groupOf(person)}`];
  for (const answer of scored.filter((answer) => !isHeldOut(answer))) {
    for (const key of keysOf(answer))
      counts.set(key, [countsOf(key)[0] + Number(answer.stance > 0), countsOf(key)[1] + 1]);
  }
  const tested = scored.filter(isHeldOut);
  const chances = tested.map((answer) => {
    const [all, own] = keysOf(answer).map(countsOf);
    const overall = (all[0] + 1) / (all[1] + 2);
    return [overall, (own[0] + 2 * overall) / (own[1] + 2)];
  });
  const stances = tested.map(({ stance }) => stance);
  const [without, within] = [0, 1].map((i) =>
    logLoss(
      stances,
      chances.map((pair) => pair[i]),
    ),
  );
  return 1 - within / without;
}

function trainingVotes(answers: Answer[], texts: Map<number, string>): Votes {
  const cast = answers.filter((answer) => answer.stance !== 0 && !isHeldOut(answer));
  const ids = [...texts.keys()];
  const people = Array.from({ length: 1 + cast.reduce((last, { person }) => Math.max(last, person), 0) }, (_, i) =>
    String(i),
  );
  return createVotes(
    people,
    [...texts].map(([id, text]) => ({ id: String(id), text })),
    {
      person: Int32Array.from(cast, ({ person }) => person),
      statement: Int32Array.from(cast, ({ statement }) => ids.indexOf(statement)),
      stance: Int8Array.from(cast, ({ stance }) => stance),
    },
  );
}

const rows = [];
for (const conversation of CONVERSATIONS) {
  const { answers, texts } = await readAnswers(conversation);
  const votes = trainingVotes(answers, texts);
  for (const count of [2, 3]) {
    const { groupOf } = findGroups(votes, { count });
    const { groups } = await redDwarf(conversation, { count, heldOut: true });
    const [ours, theirs] = [
      explained(answers, (person) => groupOf[person]),
      explained(answers, (person) => groups[person]),
    ];
    rows.push({ conversation, count, ours, theirs });
  }
}
console.table(rows);
console.log({ ratio: mean(rows.map(({ ours }) => ours)) / mean(rows.map(({ theirs }) => theirs)) });
