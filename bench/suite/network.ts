import { type SimulatePanelOptions, simulatePanel } from '@beliefspace/network';
import { link, runJob, upload } from '../api/server.js';
import { type Measured, runCommand, runPeer } from '../measure.js';
import { panelCsv, studyOf } from '../network/panel-files.js';
import type { Case, Feature } from './case.js';
import type { Inputs } from './inputs.js';

const EXPERIMENT = {
  items: 20,
  temperatures: [0.3, 0.27, 0.25, 0.25],
  arms: { control: 0, message: 0.05 },
  dropOut: 0.3,
};

function panelCase(
  inputs: Inputs,
  design: SimulatePanelOptions,
  resamples: number,
): Case & { file: string; studyFile: string } {
  const { panel } = simulatePanel({ ...design, people: 500 * inputs.scale, seed: inputs.seed });
  const study = studyOf(panel);
  const [file, studyFile] = [
    inputs.write('panel.csv', panelCsv(panel)),
    inputs.write('study.json', JSON.stringify(study)),
  ];
  return {
    file,
    studyFile,
    input: inputs.many(500, 'people'),
    package: ['network', 'network', file, { study, resamples, out: inputs.path() }],
    command: ['network', file, '--study', studyFile, '--resamples', String(resamples), '--out', inputs.path()],
    api: async (url) => async () =>
      runJob(url, { kind: 'network', dataset: await upload(url, file), study, resamples }),
  };
}

export const experiment: Feature = async (inputs) => panelCase(inputs, EXPERIMENT, 1000);

/** What psychonetrics can also do: the eight models of a complete panel. */
export const search: Feature = async (inputs) => {
  const own = panelCase(inputs, { items: 10, temperatures: [0.3, 0.27, 0.25] }, 0);
  const request = { panel: own.file, study: own.studyFile, alpha: 0.01 };
  return { ...own, peer: { name: 'psychonetrics', run: () => runPeer<Measured>('network/psychonetrics.R', request) } };
};

export const votes: Feature = async (inputs) => {
  const people = 1000 * inputs.scale;
  const { file } = inputs.voters({ people, statements: 25, votes: 10 * people });
  return {
    input: inputs.many(1000, 'people'),
    package: ['network', 'network', file, { out: inputs.path() }],
    command: ['network', file, '--out', inputs.path()],
    api: async (url) => async () => runJob(url, { kind: 'network', dataset: await upload(url, file) }),
  };
};

export const simulate: Feature = async (inputs) => {
  const { command } = panelCase(inputs, EXPERIMENT, 0);
  await runCommand(...command);
  const [network, runs] = [command[command.length - 1], 1000 * inputs.scale];
  return {
    input: inputs.many(1000, 'runs'),
    package: ['network', 'simulate', network, { runs, out: inputs.path() }],
    command: ['simulate', network, '--runs', String(runs), '--out', inputs.path()],
    api: async (url) => () => runJob(url, { kind: 'simulate', network: link('networks', network), runs }),
  };
};
