import { type NudgeOptions, type SimulationResult, type StoredNetwork, simulateNudges } from '@beliefspace/network';
import { type OptionsOf, simulateOptions } from '../options/index.js';
import { validate } from '../validate.js';
import { openNetwork } from './stored.js';

export type SimulateOptions = OptionsOf<typeof simulateOptions> & NudgeOptions;

/** Runs Equation 2's dynamics on a fitted network, given as a result or as the path of a stored one. */
export async function simulate(
  source: string | StoredNetwork,
  options: SimulateOptions = {},
): Promise<SimulationResult> {
  validate(simulateOptions, options);
  const { out } = options;
  const stored = typeof source === 'string' ? await openNetwork(source) : source;
  if (out === undefined) return simulateNudges(stored, options);
  const [{ simulationReport }, { assertReportWritable, reportNames, writeReport }] = await Promise.all([
    import('@beliefspace/report'),
    import('../map/write-report.js'),
  ]);
  await assertReportWritable(out, { ...options, command: 'simulate' });
  const result = await simulateNudges(stored, options);
  await writeReport(
    [
      ...simulationReport(result, reportNames(source, options)),
      { name: 'simulation.json', content: JSON.stringify(result) },
    ],
    out,
    { ...options, command: 'simulate' },
  );
  return result;
}
