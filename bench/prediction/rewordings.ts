// How many real votes on a statement are predicted right from a rewording of it, and from its opposite.
// npx tsx bench/prediction/rewordings.ts FOLDER_OF_EXPORTS REWORDINGS.csv
// The table has conversation,comment-id,relation,text, where the relation is same or opposite.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { voteColumns } from '@beliefspace/core';
import { mean } from '@beliefspace/stats';
import { openConversation, rowsByStatement } from './conversation.js';

const [folder, table] = process.argv.slice(2);
const lines = readFileSync(table, 'utf8').trim().split(/\r?\n/).slice(1);
const rewordings = lines.map((line) => {
  const [conversation, id, relation, ...rest] = line.split(',');
  return { conversation, id, relation, text: rest.join().replace(/^"|"$/g, '').replaceAll('""', '"') };
});
const scores: { relation: string; pAgree: number; nearest: number }[] = [];
for (const name of new Set(rewordings.map(({ conversation }) => conversation))) {
  const { votes, fit, read, place } = await openConversation(join(folder, name));
  const { person, stance } = voteColumns(votes);
  const [predictor, voted] = [fit(votes), rowsByStatement(votes)];
  const own = rewordings.filter(({ conversation }) => conversation === name);
  const placed = await place(predictor, await read(own.map(({ text }) => text)));
  for (const [i, { id, relation }] of own.entries()) {
    const rows = voted.get(votes.statements.findIndex((statement) => statement.id === id)) ?? [];
    const right = rows.map((row) => {
      const { pAgree = 0.5, nearest = 1 } = predictor.predict(predictor.people[person[row]], placed[i]) ?? {};
      const agrees = stance[row] > 0 === (relation === 'same');
      return [Number(pAgree >= 0.5 === agrees), Number(nearest > 0 === agrees)];
    });
    scores.push({ relation, pAgree: mean(right.map(([p]) => p)), nearest: mean(right.map(([, near]) => near)) });
  }
}
for (const relation of ['same', 'opposite']) {
  const own = scores.filter((score) => score.relation === relation);
  console.log(relation, {
    count: own.length,
    pAgree: mean(own.map((s) => s.pAgree)),
    nearestBelief: mean(own.map((s) => s.nearest)),
  });
}
