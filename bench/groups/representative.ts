// The statements that represent Polis's own groups, beside red-dwarf's: npx tsx bench/groups/representative.ts
import { readVotes } from '@beliefspace/data';
import { everyone, groupAgreement, groupPeople, isSelfDescription } from '@beliefspace/groups';
import { CONVERSATIONS, folderOf, redDwarf } from './polis.js';

const rows = [];
for (const conversation of CONVERSATIONS) {
  const { votes, groups } = await readVotes(folderOf(conversation));
  const [grouping] = groupPeople(everyone(votes), groups);
  const { representative } = groupAgreement(votes, grouping);
  const theirs = (await redDwarf(conversation, { given: true })).representative;
  const row = {
    conversation,
    picks: 0,
    inOurFive: 0,
    lowerInOurs: 0,
    aboutTheVoter: 0,
    notInOurs: 0,
    ourFirstInTheirs: 0,
  };
  for (const [group, name] of grouping.groups.entries()) {
    const ours = representative[group].map(({ issue, stance }) => `${votes.statements[issue].id},${stance}`);
    row.ourFirstInTheirs += Number(theirs[name].some((pick) => String(pick) === ours[0]));
    for (const pick of theirs[name]) {
      const place = ours.indexOf(String(pick));
      const text = votes.statements.find(({ id }) => id === pick[0])?.text ?? '';
      row.picks++;
      row[
        place >= 5 ? 'lowerInOurs' : place >= 0 ? 'inOurFive' : isSelfDescription(text) ? 'aboutTheVoter' : 'notInOurs'
      ]++;
    }
  }
  rows.push(row);
}
console.table(rows);
