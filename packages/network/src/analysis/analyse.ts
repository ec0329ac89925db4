import { InputError, option, type Panel } from '@beliefspace/core';
import { toRows } from '@beliefspace/stats';
import { compareGroups, compareWaves } from '../couplings/compare.js';
import { drawFindings } from '../findings/index.js';
import { attempt } from '../model/failure.js';
import { testChange } from '../paper/change.js';
import { checkAssumptions } from '../paper/checks.js';
import { checkImportance } from '../paper/importance.js';
import { planResampling } from '../resampling/plan.js';
import { resample } from '../resampling/run.js';
import type { LeaveOut, NetworkResult } from '../result/analysis.js';
import { energyTerms } from '../stored.js';
import { planStudies } from '../structure/planning.js';
import { walktrap } from '../structure/walktrap.js';
import { testTemperature } from '../temperature/change.js';
import { explainFailure, namesOf } from './diagnose.js';
import { analyseDissonance } from './dissonance.js';
import { usableBeliefs } from './energies.js';
import { fitPaper } from './estimate.js';
import { chooseModel } from './model.js';
import { describeNetwork, fitNetwork } from './network.js';
import { type AnalysisOptions, settingsOf } from './options.js';
import { chooseSample, numberArms } from './sample.js';
import { spreadMoments } from './scores.js';
import { screenItems } from './screen.js';
import { chooseWaves, describeStructure } from './structure.js';

export interface PanelAnalysis {
  result: NetworkResult;
  /** What the energies were computed from, by person of `result.people`, wave and item; NaN where there is no energy. */
  beliefs: Float64Array;
}

/** The network and the tests that the findings rest on, beside the analysis of Dalege and van der Does as published. */
export async function analysePanel(read: Panel, options: AnalysisOptions = {}): Promise<PanelAnalysis> {
  const checked = settingsOf(options, read.items.length);
  const waves = chooseWaves(read.waves, options.compareWaves, checked);
  const { glasso = false, stability = true, screen = true, onProgress, onWarning, signal } = options;
  const job = { onProgress, signal };
  signal?.throwIfAborted();
  if (glasso && read.waves.length > 1)
    throw new InputError(
      'EBICglasso takes one wave. Choose one under "waves" in the study file, or leave out ',
      option('glasso'),
      '.',
    );
  const omitted: NetworkResult['omitted'] = [];
  const omit: LeaveOut = (analysis, reason) => {
    omitted.push({ analysis, reason });
    return null;
  };
  const assumptions: string[] = [];
  const assume = (text: string): void => void assumptions.push(text);
  const warn = (text: string): void => {
    assume(text);
    onWarning?.(text);
  };
  const { panel: screened, droppedItems } = screen ? screenItems(read) : { panel: read, droppedItems: [] };
  for (const { reason } of droppedItems) warn(reason);
  const { panel, answers, sample } = chooseSample(screened, checked.missing);
  const settings = { ...checked, ...chooseModel(answers, panel.items, options, assume) };
  const { items, groups } = panel;
  const [names, arms, isPanel] = [namesOf(panel), numberArms(panel), answers.waves > 1];

  const paper = fitPaper(answers, names, settings.alpha, { ...job, runAside: options.runAside });
  const { completed } = paper;
  const fitted = explainFailure(names, () => fitNetwork(answers, paper, { ...settings, ...job, arms, glasso }));
  const { withoutLags, lasso } = fitted;
  const communities = walktrap(fitted.couplings, answers.size);
  const network = explainFailure(names, () => describeNetwork(fitted, paper, items, communities));
  const terms = energyTerms({ network, ising: lasso?.ising });
  if (withoutLags) omit('Lagged effects', withoutLags);
  if (!isPanel) omit('Temperature over time, and the checks within people', 'They take two waves.');

  const beliefs = usableBeliefs(answers, lasso ? { ...answers, values: lasso.expected } : completed);
  const { measure, ofNetwork, ofResult } = analyseDissonance(
    panel,
    {
      beliefs,
      terms,
      paperCouplings: isPanel ? paper.sparse.couplings : undefined,
      moments: () => spreadMoments(completed, arms)[0],
    },
    { omit, assume, warn },
  );
  const compared = { ...settings, ...job, arms, lags: fitted.method === 'lagged' };
  const result: NetworkResult = {
    formatVersion: 1,
    settings,
    ...names,
    scales: [...items],
    people: [...panel.people],
    sample: { ...sample, waveSizes: paper.moments.map(({ count }) => count) },
    assumptions,
    omitted,
    droppedItems,
    findings: [],
    specifications: [],
    best: 0,
    network: { ...network, ...ofNetwork },
    communities,
    ...describeStructure(fitted, answers),
    planning: null,
    lagged: fitted.lagged ?? null,
    glasso: fitted.glasso ? { ...fitted.glasso, couplings: toRows(fitted.glasso.couplings, answers.size) } : null,
    ...ofResult,
    checks: {
      ...checkAssumptions(answers, paper),
      importance: await checkImportance(panel, answers, paper, { alpha: settings.alpha, glasso }, omit),
    },
    temperatureChange: isPanel
      ? (attempt(() => testTemperature(answers, completed, arms)) ??
        omit('Temperature over time', 'It takes an item of which three or more answers are in use at every wave.'))
      : null,
    resampling: null,
    groupComparison: groups ? compareGroups(groups, answers, compared, omit) : null,
    waveComparison: waves && compareWaves(waves, names.waves, answers, compared, omit),
    spaceComparison: null,
  };
  const { planPeople, temperatureChange } = options;
  if (settings.resamples > 0 || planPeople || temperatureChange)
    result.planning = terms.couplings.some(Boolean)
      ? planStudies(
          fitted,
          { answers, completed, temperature: result.temperatureChange },
          { ...settings, planPeople, temperatureChange },
        )
      : omit('Planning a study', 'It takes a network with a coupling.');
  if (settings.resamples > 0) {
    const own = testChange(panel, beliefs, measure, () => null);
    const centrality = stability ? result.network.centrality : undefined;
    const plan = planResampling(panel, { networks: fitted.source, communities, centrality, change: own }, settings);
    if (result.change && !plan.experiment)
      omit(
        'The null of the energy effects',
        'It takes couplings, and in each arm answers inside the ends of the scale.',
      );
    result.resampling = await resample(plan, fitted.tests, own?.change ?? null, options, omit);
  } else omit('Resampling', 'It was turned off, so the stability of centrality and the energy effects are not tested.');
  result.specifications = await paper.specifications();
  const bics = result.specifications.map(({ bic }) => bic);
  result.best = bics.indexOf(Math.min(...bics));
  result.findings = drawFindings(result);
  return { result, beliefs: beliefs.values };
}

/** From a panel to its network and findings. The other functions of this package take the result as it is. */
export async function estimateNetwork(panel: Panel, options: AnalysisOptions = {}): Promise<NetworkResult> {
  return (await analysePanel(panel, options)).result;
}
