import { InputError } from '@beliefspace/core';
import { type AnalysisOptions, analysePanel, type NetworkResult, settingsOf } from '@beliefspace/network';
import { toGraphml } from './graphml.js';
import { type InputOptions, type NetworkInput, readNetworkInput } from './input.js';
import { RESULT_FILE } from './stored.js';
import { networkTables } from './tables.js';
import { runBlocksOnThreads } from './threads.js';

export interface NetworkOptions extends AnalysisOptions, InputOptions {
  /** A folder for the report, the tables, the JSON result and the GraphML. Default: nothing is written. */
  out?: string;
  /** Allows an earlier result at `out` to be replaced. Default: false. */
  overwrite?: boolean;
  /** The report's heading. */
  title?: string;
  /** Worker threads for resampling. Default: one per core, up to 8. */
  threads?: number;
  /** For votes: the folder of a belief space to compare the network with. */
  space?: string;
}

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
  const { out, space, signal, title, runBlocks = runBlocksOnThreads(options.threads) } = options;
  settingsOf(options);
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
