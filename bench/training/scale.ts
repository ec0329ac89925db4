// Sampling triplets at the paper's size, and a million predictions from a saved space. Neither has a peer.
// npx tsx bench/training/scale.ts SPACE
import { simulateVoters } from '@beliefspace/data';
import { createRandom } from '@beliefspace/stats';
import { sampleTriplets } from '@beliefspace/triplets';
import { LoadedSpace } from '@beliefspace/workflows/space';
import { timed } from '../measure.js';
import { debateShape } from './triplet-peer.js';

const random = createRandom(Date.now());
const { votes } = simulateVoters({ ...debateShape(60_000), seed: random.integer(1e6) });
const [sampling, { anchor }] = await timed(() => sampleTriplets(votes));
console.log({ triplets: anchor.length, seconds: sampling });

const loaded = await LoadedSpace.load(process.argv[2]);
const { people, statements } = loaded.space.votes;
const draw = (values: readonly string[]): string[] =>
  Array.from({ length: 1e6 }, () => values[random.integer(values.length)]);
const pairs = { person: draw(people), statement: draw(statements.map(({ text }) => text)) };
const [predicting, predictions] = await timed(() => loaded.predict(pairs));
console.log({ predictions: predictions.length, seconds: predicting });
