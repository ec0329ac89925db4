import { beliefTexts } from '@beliefspace/core';
import { simulateVoters, toCsv } from '@beliefspace/data';
import { createRandom } from '@beliefspace/stats';
import { sampleTriplets } from '@beliefspace/triplets';
import { call, link, runJob, upload } from '../api/server.js';
import { type Measured, runPeer } from '../measure.js';
import type { Feature } from './case.js';
import type { Inputs } from './inputs.js';

/** The peer takes minutes for an epoch, and the same time for every batch, so it is timed once on this many triplets. */
const PEER_TRIPLETS = 256;
let peerSample: Promise<Measured> | undefined;

const DRAFT = 'The city should open its libraries on Sundays.';

const sizeOf = (inputs: Inputs): string => `${inputs.many(500, 'people')}, ${inputs.many(20, 'statements')}`;

/** Sends `rows` in requests that fit the API's limits, after one row has made it load what it needs. */
async function inRequests(url: string, field: string, rows: unknown[], most: number): Promise<() => Promise<void>> {
  await call(url, { [field]: rows.slice(0, 1) });
  return async () => {
    for (let start = 0; start < rows.length; start += most)
      await call(url, { [field]: rows.slice(start, start + most) });
  };
}

export const train: Feature = async (inputs) => {
  const { model, seed } = inputs;
  const { votes, file } = inputs.voters();
  const peerEpoch = async (): Promise<Measured> => {
    const all = sampleTriplets(votes, seed);
    const triplets = Object.fromEntries(
      Object.entries(all).map(([name, column]) => [name, [...column.subarray(0, PEER_TRIPLETS)]]),
    );
    const texts = beliefTexts(votes.statements.map(({ text }) => text));
    peerSample ??= runPeer<Measured>('training/epoch.py', {
      model,
      texts,
      triplets,
      epochs: 1,
      batch: 32,
      bfloat16: false,
      embed: false,
    });
    const { seconds, megabytes } = await peerSample;
    return { seconds: (seconds * all.anchor.length) / PEER_TRIPLETS, megabytes };
  };
  return {
    input: sizeOf(inputs),
    package: ['space', 'train', file, { model, epochs: 1, out: inputs.path() }],
    command: [...inputs.training(), '--overwrite'],
    api: async (url) => async () => runJob(url, { kind: 'train', dataset: await upload(url, file), epochs: 1 }),
    peer: { name: 'sentence-transformers', run: peerEpoch },
  };
};

export const evaluate: Feature = async (inputs) => {
  const [{ model }, { file }, options] = [inputs, inputs.voters(), { folds: 2, epochs: 1 }];
  return {
    input: sizeOf(inputs),
    package: ['space', 'evaluate', file, { ...options, model, out: inputs.path() }],
    command: ['evaluate', file, '--model', model, '--folds', '2', '--epochs', '1', '--out', inputs.path()],
    api: async (url) => async () => runJob(url, { kind: 'evaluate', dataset: await upload(url, file), ...options }),
  };
};

export const predict: Feature = async (inputs) => {
  const [space, { people, statements }, random] = [
    await inputs.space(),
    inputs.voters().votes,
    createRandom(inputs.seed),
  ];
  const pairs = Array.from({ length: 20_000 * inputs.scale }, () => ({
    person: people[random.integer(people.length)],
    statement: statements[random.integer(statements.length)].text,
  }));
  const file = inputs.write('pairs.csv', toCsv(['person', 'statement'], pairs.map(Object.values)));
  return {
    input: inputs.many(20_000, 'pairs'),
    package: ['space', 'predict', space, file],
    command: ['predict', space, file],
    api: (url) => inRequests(`${url}/spaces/${link('spaces', space)}/predict`, 'pairs', pairs, 10_000),
  };
};

export const support: Feature = async (inputs) => {
  const [space, { groupsFile }] = [await inputs.space(), inputs.voters()];
  return {
    input: sizeOf(inputs),
    package: ['space', 'support', space, DRAFT, { groups: groupsFile }],
    command: ['support', space, DRAFT, '--groups', groupsFile],
    async api(url) {
      const [route, groups] = [`${url}/spaces/${link('spaces', space)}/support`, await upload(url, groupsFile)];
      await call(route, { statement: 'Another draft.', groups });
      return () => call(route, { statement: DRAFT, groups });
    },
  };
};

export const embed: Feature = async (inputs) => {
  const space = await inputs.space();
  const texts = simulateVoters({ statements: 200 * inputs.scale, seed: inputs.seed }).votes.statements.map(
    ({ text }) => text,
  );
  const file = inputs.write('texts.txt', texts.join('\n'));
  return {
    input: inputs.many(200, 'texts'),
    package: ['space', 'embed', space, file],
    command: ['embed', space, file],
    api: (url) => inRequests(`${url}/spaces/${link('spaces', space)}/embed`, 'texts', texts, 256),
    peer: {
      name: 'sentence-transformers',
      run: () =>
        runPeer<Measured>('training/embed.py', { model: `${space}/encoder`, texts, compared: 0, withLoading: true }),
    },
  };
};

export const map: Feature = async (inputs) => {
  const [space, { groupsFile }] = [await inputs.space(), inputs.voters()];
  return {
    input: sizeOf(inputs),
    package: ['map', 'map', space, { groups: groupsFile, out: inputs.path() }],
    command: ['map', space, '--groups', groupsFile, '--out', inputs.path()],
    api: async (url) => async () =>
      runJob(url, { kind: 'map', space: link('spaces', space), groups: await upload(url, groupsFile) }),
  };
};
