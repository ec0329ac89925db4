import type { Study } from '@beliefspace/data';
import { type SimulatePanelOptions, simulatePanel } from '@beliefspace/network';
import { link, runJob, upload } from '../api/server.js';
import { type Measured, runCommand, runPeer } from '../measure.js';
import { panelCsv, studyOf } from '../network/panel-files.js';
import type { Feature } from './case.js';
import type { Inputs } from './inputs.js';

const EXPERIMENT = {
  items: 20,
  temperatures: [0.3, 0.27, 0.25, 0.25],
  arms: { control: 0, message: 0.05 },
  dropOut: 0.3,
};

function panelFiles(inputs: Inputs, design: SimulatePanelOptions): { file: string; study: Study; studyFile: string } {
  const { panel } = simulatePanel({ ...design, people: 500 * inputs.scale, seed: inputs.seed });
  const study = studyOf(panel);
  return {
    file: inputs.write('panel.csv', panelCsv(panel)),
    study,
    studyFile: inputs.write('study.json', JSON.stringify(study)),
  };
}

export const experiment: Feature = async (inputs) => {
  const { file, study, studyFile } = panelFiles(inputs, EXPERIMENT);
  return {
    input: inputs.many(500, 'people'),
    package: ['network', 'network', file, { study, out: inputs.path() }],
    command: ['network', file, '--study', studyFile, '--out', inputs.path()],
    api: async (url) => async () => runJob(url, { kind: 'network', dataset: await upload(url, file), study }),
  };
};

/** What psychonetrics can also do: the eight models of a complete panel. */
export const search: Feature = async (inputs) => {
  const { file, study, studyFile } = panelFiles(inputs, { items: 12, temperatures: [0.3, 0.27, 0.25] });
  const request = { panel: file, study: studyFile, alpha: 0.01 };
  return {
    input: inputs.many(500, 'people'),
    package: ['network', 'network', file, { study, resamples: 0 }],
    command: ['network', file, '--study', studyFile, '--resamples', '0'],
    api: async (url) => async () =>
      runJob(url, { kind: 'network', dataset: await upload(url, file), study, resamples: 0 }),
    peer: { name: 'psychonetrics', run: () => runPeer<Measured>('network/psychonetrics.R', request) },
  };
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
  const [{ file, studyFile }, network, runs] = [panelFiles(inputs, EXPERIMENT), inputs.path(), 1000 * inputs.scale];
  await runCommand('network', file, '--study', studyFile, '--resamples', '0', '--out', network);
  return {
    input: inputs.many(1000, 'runs'),
    package: ['network', 'simulate', network, { runs, out: inputs.path() }],
    command: ['simulate', network, '--runs', String(runs), '--out', inputs.path()],
    api: async (url) => () => runJob(url, { kind: 'simulate', network: link('networks', network), runs }),
  };
};
