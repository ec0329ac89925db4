// The eight-model search beside psychonetrics, on a complete panel: search.ts [PANEL STUDY].
import { readPanel } from '@beliefspace/data';
import { searchModels } from '@beliefspace/network';
import { cpuSeconds, median, runPeer, sharedData } from '../measure.js';

const [path = sharedData('panels/simulated.csv'), study = sharedData('panels/simulated.study.json')] =
  process.argv.slice(2);
const { panel } = await readPanel(path, { study });
const search = () => searchModels(panel, 0.01).specifications;

const [first, ...later] = Array.from({ length: 10 }, () => cpuSeconds(search));
const peer = await runPeer<{ version: string; cpuSeconds: number; df: number[]; bic: number[] }>(
  'network/psychonetrics.R',
  { panel: path, study, alpha: 0.01 },
);
const same = search().every(({ df, bic }, at) => df === peer.df[at] && Math.abs(bic - peer.bic[at]) < 0.01);

const row = (seconds: number) => ({
  'CPU seconds': Number(seconds.toFixed(3)),
  'times faster': Math.round(peer.cpuSeconds / seconds),
});
console.table({
  [`psychonetrics ${peer.version}, search`]: row(peer.cpuSeconds),
  'search, first call': row(first),
  'search, later calls': row(median(later)),
});
console.log(`The degrees of freedom and BICs ${same ? 'agree' : 'DIFFER'}.`);
