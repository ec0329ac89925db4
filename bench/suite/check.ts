import { call, upload } from '../api/server.js';
import { writeVotes } from '../data/generate.js';
import { type Measured, runPeer } from '../measure.js';
import type { Feature } from './case.js';

export const check: Feature = async (inputs) => {
  const path = inputs.path('many-votes.csv');
  await writeVotes(path, 200_000 * inputs.scale, inputs.seed);
  return {
    input: inputs.many(200_000, 'votes'),
    package: ['check', 'check', path],
    command: ['check', path],
    api: async (url) => async () => call(`${url}/datasets/${await upload(url, path)}/check`, {}),
    peer: { name: 'Polars', run: () => runPeer<Measured>('data/peer.py', { reader: 'polars', path }) },
  };
};
