import { InputError, option, type Panel } from '@beliefspace/core';
import { toRows } from '@beliefspace/stats';
import { testChange } from '../paper/change.js';
import { checkAssumptions } from '../paper/checks.js';
import { testFeltDissonance } from '../paper/felt-dissonance.js';
import { checkImportance } from '../paper/importance.js';
import { type Block, countBlocks, resampleBlock } from '../resampling/block.js';
import { planResampling } from '../resampling/plan.js';
import { summariseBlocks } from '../resampling/summary.js';
import type { NetworkResult } from '../result/analysis.js';
import { explainFailure, namesOf } from './diagnose.js';
import { describeEnergies, usableBeliefs } from './energies.js';
import { describeNetwork, fitNetwork } from './estimate.js';
import { drawFindings } from './findings.js';
import { type AnalysisOptions, type BlockRunner, settingsOf } from './options.js';
import { chooseSample } from './sample.js';

/** Runs the blocks on this thread, and lets other work in between. */
export const runBlocksInTurn: BlockRunner = async (plan, { onProgress, signal }) => {
  const total = countBlocks(plan);
  const blocks: Block[] = [];
  while (blocks.length < total) {
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    blocks.push(resampleBlock(plan, blocks.length));
    onProgress?.({ stage: 'Resampling', done: blocks.length, total });
  }
  return blocks;
};

export interface PanelAnalysis {
  result: NetworkResult;
  /** What the energies were computed from, by person of `result.people`, wave and item; NaN where there is no energy. */
  beliefs: Float64Array;
}

/** The whole analysis of Dalege and van der Does, as published, and the resampled inference that the findings rest on. */
export async function analysePanel(read: Panel, options: AnalysisOptions = {}): Promise<PanelAnalysis> {
  const settings = settingsOf(options, read.items.length);
  const { glasso = false, stability = true, runBlocks = runBlocksInTurn, onProgress, onWarning, signal } = options;
  signal?.throwIfAborted();
  if (glasso && read.waves.length > 1)
    throw new InputError(
      'EBICglasso takes one wave. Choose one under "waves" in the study file, or leave out ',
      option('glasso'),
      '.',
    );
  const omitted: NetworkResult['omitted'] = [];
  const omit = (analysis: string, reason: string): null => {
    omitted.push({ analysis, reason });
    return null;
  };
  const { panel, answers, sample } = chooseSample(read, settings.missing);
  const names = namesOf(panel);
  const estimate = fitNetwork(answers, names, settings.alpha, glasso);
  const { specifications, couplings } = estimate;
  const beliefs = usableBeliefs(answers, estimate.completed);
  const energies = describeEnergies(beliefs, couplings);
  const change = testChange(panel, beliefs, couplings, omit);
  if (answers.waves === 1) omit('Temperature over time, and the checks within people', 'They take two waves.');
  const bics = specifications.map(({ bic }) => bic);
  const result: NetworkResult = {
    formatVersion: 1,
    settings,
    ...names,
    scales: [...panel.items],
    people: [...panel.people],
    sample: { ...sample, waveSizes: estimate.moments.map(({ count }) => count) },
    assumptions:
      change && !panel.items.some(({ kind }) => kind === 'moral')
        ? ['No item is marked as moral, so change is that in the mean of all items.']
        : [],
    omitted,
    findings: [],
    specifications,
    best: bics.indexOf(Math.min(...bics)),
    network: explainFailure(names, () => describeNetwork(estimate, panel.items)),
    glasso: estimate.glasso ? { ...estimate.glasso, couplings: toRows(estimate.glasso.couplings, answers.size) } : null,
    ...energies,
    feltDissonance: panel.feltDissonance
      ? (testFeltDissonance(panel.feltDissonance, energies) ?? omit('Felt dissonance', 'Its score varies at no wave.'))
      : omit('Felt dissonance', 'The study has no "feltDissonance".'),
    change: change?.change ?? null,
    checks: {
      ...checkAssumptions(answers, estimate),
      importance: checkImportance(panel, answers, estimate, settings.alpha, omit),
    },
    temperatureChange: null,
    resampling: null,
    groupComparison: null,
    spaceComparison: null,
  };
  if (settings.resamples > 0) {
    const plan = explainFailure(names, () =>
      planResampling(panel, answers, estimate, change, { ...settings, stability }),
    );
    const blocks = await runBlocks(plan, { onProgress, signal });
    Object.assign(
      result,
      explainFailure(names, () => summariseBlocks(plan, blocks, estimate, result.change)),
    );
    const failed = result.resampling?.failed ?? settings.resamples;
    if (failed > 0)
      onWarning?.(
        `${failed} of ${settings.resamples} resamples could not be fitted and are left out: there are few people for these items.`,
      );
    if (!result.resampling)
      omit('Resampling', 'No resample could be fitted: there are too few people for these items.');
    if (change && !plan.experiment)
      omit('The null of the energy effects', 'Too few answers in some arm lie inside the ends of the scale.');
  } else omit('Resampling', 'It was turned off, so the findings give no verdict on couplings, temperature or energy.');
  if (panel.groups && !result.groupComparison)
    omit(
      'The comparison of groups',
      'It takes resampling, and in each group more people than items, whose answers vary.',
    );
  result.findings = drawFindings(result);
  return { result, beliefs: beliefs.values };
}

/** From a panel to its network and findings. The other functions of this package take the result as it is. */
export async function estimateNetwork(panel: Panel, options: AnalysisOptions = {}): Promise<NetworkResult> {
  return (await analysePanel(panel, options)).result;
}
