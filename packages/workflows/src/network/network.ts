import { InputError } from '@beliefspace/core';
import { type AnalysisOptions, analysePanel, type NetworkResult } from '@beliefspace/network';
import { networkOptions, type OptionsOf } from '../options/index.js';
import { validate } from '../validate.js';
import { toGraphml } from './graphml.js';
import { type NetworkInput, readNetworkInput } from './input.js';
import { RESULT_FILE } from './stored.js';
import { networkTables } from './tables.js';
import { runBlocksOnThreads } from './threads.js';

export type NetworkOptions = OptionsOf<typeof networkOptions> & AnalysisOptions;

/** Opens the space before any long work, and gives what adds the comparison to a result. */
async function prepareSpace(
  dir: string,
  { source }: NetworkInput,
  options: AnalysisOptions,
): Promise<(result: NetworkResult) => Promise<void>> {
  if (!source) throw new InputError('A belief space can be compared with a network of votes only. Leave out --space.');
  const [{ openSpace }, { alignBeliefs, compareSpace }] = await Promise.all([
    import('../space/index.js'),
    import('./compare-space.js'),
  ]);
  const beliefs = alignBeliefs(source.votes, await openSpace(dir));
  return async (result) => {
    const { comparison, finding } = await compareSpace(result, source.votes, source.statements, beliefs, options);
    result.spaceComparison = comparison;
    result.findings.push(finding);
  };
}

/** Estimates the cognitive network of a panel, a one-wave survey or votes, and runs every test that they support. */
export async function network(path: string, options: NetworkOptions = {}): Promise<NetworkResult> {
  validate(networkOptions, options);
  const { out, space, signal, title, runBlocks = runBlocksOnThreads(options.threads) } = options;
  if (out !== undefined) await (await import('../map/write-report.js')).assertReportWritable(out, options);
  const input = await readNetworkInput(path, options);
  for (const assumption of input.assumptions) options.onWarning?.(assumption);
  const addSpace = space === undefined ? undefined : await prepareSpace(space, input, options);
  const analysis = await analysePanel(input.panel, { ...options, runBlocks });
  const { result } = analysis;
  result.assumptions.unshift(...input.assumptions);
  await addSpace?.(result);
  if (out === undefined) return result;
  const [{ networkReport }, { writeReport }] = await Promise.all([
    import('@beliefspace/report'),
    import('../map/write-report.js'),
  ]);
  const own = {
    [RESULT_FILE]: JSON.stringify(result),
    'network.graphml': toGraphml(result),
    ...networkTables(analysis),
  };
  const files = [
    ...networkReport(result, { title }),
    ...Object.entries(own).map(([name, content]) => ({ name, content })),
  ];
  signal?.throwIfAborted();
  await writeReport(files, out, options);
  return result;
}
