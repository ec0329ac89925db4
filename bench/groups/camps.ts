// How often the number of simulated camps is found: npx tsx bench/groups/camps.ts [RUNS]
import { findGroups } from '@beliefspace/groups';
import { simulateCamps } from '../../packages/groups/test/camps.js';

const DESIGNS = {
  '400 people, 25 of 50 statements each': {},
  '150 people': { people: 150 },
  '2,000 people, 12 statements each': { people: 2000, seen: 12 },
  'Unequal camps, and most people vote little': { unequal: true, longTailed: true, people: 600 },
  'Members differ along two more axes': { spread: 0.5 },
  'People differ widely in how readily they agree': { agreeableness: 1 },
  'Camps on a ring in two dimensions': { ring: 2, spread: 0.4 },
  'Camps closer together': { apart: 1 },
};

const [runs = 10, firstSeed = 101] = process.argv.slice(2).map(Number);
let right = 0;
for (const [name, design] of Object.entries(DESIGNS)) {
  const counts = [1, 2, 3, 4, 5].map((camps) => {
    const found = Array.from({ length: runs }, (_, run) => {
      const { votes } = simulateCamps({ ...design, camps, seed: firstSeed + run });
      return findGroups(votes, { resamples: 1 }).groups.length;
    });
    right += found.filter((count) => count === camps).length;
    return found.join('');
  });
  console.log(counts.join('  '), name);
}
console.log(`Right in ${right} of ${5 * runs * Object.keys(DESIGNS).length} runs`);
