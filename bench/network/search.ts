// The eight-model search, one lagged fit and the whole command beside psychonetrics, on a complete panel: search.ts [PANEL STUDY].
import { readPanel } from '@beliefspace/data';
import { searchModels } from '@beliefspace/network';
import { chooseSample } from '../../packages/network/src/analysis/sample.js';
import { fitLagged } from '../../packages/network/src/lagged/fit.js';
import { cpuSeconds, median, runCommand, runPeer, sharedData } from '../measure.js';

const [path = sharedData('panels/simulated.csv'), study = sharedData('panels/simulated.study.json')] =
  process.argv.slice(2);
const { panel } = await readPanel(path, { study });
const search = () => searchModels(panel, 0.01).specifications;

const [first, ...later] = Array.from({ length: 10 }, () => cpuSeconds(search));
const lagged = cpuSeconds(() => fitLagged(chooseSample(panel, 'listwise').answers, { stationary: true }));
const command = await runCommand('network', path, '--study', study, '--resamples', '0');
const peer = await runPeer<{ version: string; cpuSeconds: number; lagSeconds: number; df: number[]; bic: number[] }>(
  'network/psychonetrics.R',
  { panel: path, study, alpha: 0.01, lags: true },
);
const same = search().every(({ df, bic }, at) => df === peer.df[at] && Math.abs(bic - peer.bic[at]) < 0.01);

const row = (ours: number, theirs: number) => ({
  seconds: Number(ours.toFixed(3)),
  [`psychonetrics ${peer.version}`]: Number(theirs.toFixed(1)),
  'times faster': Math.round(theirs / ours),
});
console.table({
  'search, first call': row(first, peer.cpuSeconds),
  'search, later calls': row(median(later), peer.cpuSeconds),
  'one lagged fit': row(lagged, peer.lagSeconds),
  'whole command, by the clock': row(command.seconds, peer.cpuSeconds + peer.lagSeconds),
});
console.log(`The degrees of freedom and BICs ${same ? 'agree' : 'DIFFER'}.`);
