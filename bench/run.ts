// Times every feature through the package, the command line and the API. See docs/benchmarks/overview.md.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { DEFAULT_MODEL } from '@beliefspace/workflows/space';
import { type Measured, median, runCommand, runProgram } from './measure.js';
import { type Case, type Feature, throughApi, throughCommand, throughPackage, throughPeer } from './suite/case.js';
import { check } from './suite/check.js';
import { Inputs } from './suite/inputs.js';
import * as network from './suite/network.js';
import * as space from './suite/space.js';

/** A filter is the part of a name before its comma. `train` comes first, so that the next ones find its space. */
const FEATURES: Record<string, Feature> = {
  check,
  train: space.train,
  predict: space.predict,
  support: space.support,
  embed: space.embed,
  evaluate: space.evaluate,
  map: space.map,
  'network, experiment': network.experiment,
  'network, models alone': network.search,
  'network, sparse votes': network.votes,
  simulate: network.simulate,
};

const { values, positionals } = parseArgs({
  options: { seed: { type: 'string' }, model: { type: 'string' } },
  allowPositionals: true,
});
const { seed = randomInt(1e6), model = DEFAULT_MODEL } = values;
const filterOf = (name: string): string => name.split(',')[0];
const filters = [...new Set(Object.keys(FEATURES).map(filterOf)), 'help'];
if (!positionals.every((name) => filters.includes(name)) || !Number.isInteger(Number(seed))) {
  console.error(`Usage: npm run bench -- [--seed N] [--model ID_OR_DIR] [${filters.join(' ')}]`);
  process.exit(2);
}
const isChosen = (name: string): boolean => positionals.length === 0 || positionals.includes(filterOf(name));

const rounded = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 2 });
const cell = ({ seconds, megabytes }: Measured): string =>
  `${rounded(seconds)} s${megabytes ? `, ${megabytes.toLocaleString('en')} MB` : ''}`;
const printRow = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

async function peerCells({ peer }: Case, ours: Measured): Promise<string[]> {
  if (!peer) return ['', ''];
  const theirs = await throughPeer(peer);
  if (typeof theirs === 'string') return [`${peer.name}: skipped (${theirs})`, ''];
  return [`${peer.name}: ${cell(theirs)}`, rounded(theirs.seconds / ours.seconds)];
}

async function medianMilliseconds(run: () => Promise<Measured>): Promise<number> {
  const times: number[] = [];
  while (times.length < 21) times.push(1000 * (await run()).seconds);
  return Math.round(median(times));
}

console.log(`Seed ${seed}, model ${model}\n`);
printRow('Feature', 'Input', 'Package', 'CLI', 'API', 'Peer', 'Times faster');
printRow(...new Array(7).fill('---'));
const sizes = [1, 10].map((scale) => new Inputs(scale, Number(seed), model));
for (const [name, feature] of Object.entries(FEATURES).filter(([name]) => isChosen(name))) {
  for (const inputs of sizes) {
    const own = await feature(inputs);
    const ours = [await throughPackage(own), await throughCommand(own), await throughApi(own, model)];
    printRow(name, own.input, ...ours.map(cell), ...(await peerCells(own, ours[0])));
  }
}
if (isChosen('help')) {
  const help = await medianMilliseconds(() => runCommand('--help'));
  const bare = await medianMilliseconds(() => runProgram([process.execPath, '-e', '']));
  printRow('--help', '', '', `${help} ms`, '', `Node alone: ${bare} ms`, '');
}
