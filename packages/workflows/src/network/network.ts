import { InputError, option } from '@beliefspace/core';
import { type AnalysisOptions, analysePanel, compareSpace, type NetworkResult } from '@beliefspace/network';
import { networkOptions, type OptionsOf } from '../options/index.js';
import { validate } from '../validate.js';
import { toGraphml } from './graphml.js';
import { modelOptions, readNetworkInput } from './input.js';
import { RESULT_FILE } from './stored.js';
import { networkTables } from './tables.js';
import { runBlocksOnThreads, runOnSideThread } from './threads.js';

export type NetworkOptions = OptionsOf<typeof networkOptions> & AnalysisOptions;

/** Estimates the cognitive network of a panel, a one-wave survey or votes, and runs every test that they support. */
export async function network(path: string, options: NetworkOptions = {}): Promise<NetworkResult> {
  validate(networkOptions, options);
  const { out, space, signal, runBlocks = runBlocksOnThreads(options.threads) } = options;
  if (out !== undefined)
    await (await import('../map/write-report.js')).assertReportWritable(out, { ...options, command: 'network' });
  const input = await readNetworkInput(path, options);
  for (const assumption of input.assumptions) options.onWarning?.(assumption);
  const { source } = input;
  if (space !== undefined && !source)
    throw new InputError(
      'A belief space can be compared with a network of votes only. Leave out ',
      option('space'),
      '.',
    );
  const opened = source && space !== undefined && (await (await import('./space.js')).openSpaceOf(source.votes, space));
  const ended = new AbortController();
  const analysis = await analysePanel(input.panel, {
    ...options,
    ...modelOptions(options, input.study),
    runBlocks,
    runAside: runOnSideThread(AbortSignal.any([ended.signal, ...(signal ? [signal] : [])]), options.threads),
    screen: source ? false : options.screen,
  }).finally(() => ended.abort());
  const { result } = analysis;
  result.assumptions.unshift(...input.assumptions);
  if (opened) {
    const { comparison, finding } = await compareSpace(result, source.votes, source.statements, opened, options);
    result.spaceComparison = comparison;
    result.findings.push(finding);
  }
  if (out === undefined) return result;
  const [{ networkReport }, { reportNames, writeReport }] = await Promise.all([
    import('@beliefspace/report'),
    import('../map/write-report.js'),
  ]);
  const own = {
    [RESULT_FILE]: JSON.stringify(result),
    'network.graphml': toGraphml(result),
    ...networkTables(analysis),
  };
  const files = [
    ...networkReport(result, reportNames(path, options)),
    ...Object.entries(own).map(([name, content]) => ({ name, content })),
  ];
  signal?.throwIfAborted();
  await writeReport(files, out, { ...options, command: 'network' });
  return result;
}
