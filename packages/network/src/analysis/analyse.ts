import { InputError, option, type Panel, quoteSome } from '@beliefspace/core';
import { toRows } from '@beliefspace/stats';
import { compareGroups, compareWaves } from '../couplings/compare.js';
import { drawFindings } from '../findings/index.js';
import { attempt } from '../model/failure.js';
import { testChange } from '../paper/change.js';
import { checkAssumptions } from '../paper/checks.js';
import { testFeltDissonance } from '../paper/felt-dissonance.js';
import { checkImportance } from '../paper/importance.js';
import { planResampling } from '../resampling/plan.js';
import { resample } from '../resampling/run.js';
import type { LeaveOut, NetworkResult } from '../result/analysis.js';
import { energyTerms } from '../stored.js';
import { planStudies } from '../structure/planning.js';
import { walktrap } from '../structure/walktrap.js';
import { testTemperature } from '../temperature/change.js';
import { testArms } from './arm-effects.js';
import { explainFailure, namesOf } from './diagnose.js';
import { describeBeliefs, energiesOf, usableBeliefs } from './energies.js';
import { fitPaper, paperCouplings } from './estimate.js';
import { testFeltEnergy } from './felt.js';
import { findContraryItems, meanWeights } from './mean-belief.js';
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
  const { panel: screened, droppedItems } = screen ? screenItems(read) : { panel: read, droppedItems: [] };
  const assumptions = droppedItems.map(({ reason }) => reason);
  for (const assumption of assumptions) onWarning?.(assumption);
  const { panel, answers, sample } = chooseSample(screened, checked.missing);
  const settings = { ...checked, ...chooseModel(answers, panel.items, options, (text) => assumptions.push(text)) };
  const { items, groups, feltDissonance: felt } = panel;
  const [names, arms, isPanel] = [namesOf(panel), numberArms(panel), answers.waves > 1];

  const paper = fitPaper(answers, names, settings.alpha, job);
  const { specifications, completed } = paper;
  const fitted = explainFailure(names, () => fitNetwork(answers, paper, { ...settings, ...job, arms, glasso }));
  const { withoutLags, lasso } = fitted;
  const communities = walktrap(fitted.couplings, answers.size);
  const network = explainFailure(names, () => describeNetwork(fitted, paper, items, communities));
  const terms = energyTerms({ network, ising: lasso?.ising });
  const { couplings } = terms;
  if (withoutLags) omit('Lagged effects', withoutLags);
  if (!isPanel) omit('Temperature over time, and the checks within people', 'They take two waves.');

  const averaged = panel.arms || panel.intervention || felt || items.some(({ kind }) => kind);
  const contraryItems = averaged ? findContraryItems(items, spreadMoments(completed, arms)[0]) : [];
  if (contraryItems.length > 0) {
    const contrary = quoteSome(contraryItems.map((item) => items[item].name));
    assumptions.push(
      `These items run against the rest of their kind, so the findings reverse them in any mean belief: ${contrary}. ` +
        'Mark them as "reversed" in the study file to do so in the paper\'s estimates too.',
    );
    onWarning?.(assumptions[assumptions.length - 1]);
  }
  const weights = meanWeights(items, contraryItems);
  const beliefs = usableBeliefs(answers, lasso ? { ...answers, values: lasso.expected } : completed);
  const described = describeBeliefs(beliefs, terms);
  const energies = energiesOf(beliefs, terms);
  const published = { couplings: isPanel ? paperCouplings(paper, glasso) : couplings, meanWeights: meanWeights(items) };
  const paperEnergies = isPanel ? energiesOf(beliefs, published) : energies;
  const change = testChange(panel, beliefs, published, omit)?.change ?? null;
  if ((change || panel.arms) && !items.some(({ kind }) => kind === 'moral'))
    assumptions.push('No item is marked as moral, so the mean belief is that of all items.');
  if (answers.weights && (change || panel.arms || felt))
    assumptions.push('The tests of the arms and of energy describe the sample, and take no weights.');
  const compared = { ...settings, ...job, arms, lags: fitted.method === 'lagged' };
  const bics = specifications.map(({ bic }) => bic);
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
    contraryItems,
    findings: [],
    specifications,
    best: bics.indexOf(Math.min(...bics)),
    network: {
      ...network,
      energies,
      feltDissonance: felt ? testFeltEnergy(felt.scores, energies, beliefs) : [],
    },
    communities,
    ...describeStructure(fitted, answers),
    planning: null,
    lagged: fitted.lagged ?? null,
    glasso: fitted.glasso ? { ...fitted.glasso, couplings: toRows(fitted.glasso.couplings, answers.size) } : null,
    energies: paperEnergies,
    ...described,
    feltDissonance: felt
      ? (testFeltDissonance(felt, { ...described, energies: paperEnergies }) ??
        omit('Felt dissonance', 'Its score varies at no wave.'))
      : omit('Felt dissonance', 'The study has no "feltDissonance".'),
    change,
    checks: {
      ...checkAssumptions(answers, paper),
      importance: checkImportance(panel, answers, paper, { alpha: settings.alpha, glasso }, omit),
    },
    armEffects: testArms(panel, beliefs, weights, omit),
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
    result.planning = couplings.some(Boolean)
      ? planStudies(
          fitted,
          { answers, completed, temperature: result.temperatureChange },
          { ...settings, planPeople, temperatureChange },
        )
      : omit('Planning a study', 'It takes a network with a coupling.');
  if (settings.resamples > 0) {
    const own = testChange(panel, beliefs, { couplings, meanWeights: weights }, () => null);
    const centrality = stability ? result.network.centrality : undefined;
    const plan = planResampling(panel, { networks: fitted.source, communities, centrality, change: own }, settings);
    if (change && !plan.experiment)
      omit(
        'The null of the energy effects',
        'It takes couplings, and in each arm answers inside the ends of the scale.',
      );
    result.resampling = await resample(plan, fitted.tests, own?.change ?? null, options, omit);
  } else omit('Resampling', 'It was turned off, so the stability of centrality and the energy effects are not tested.');
  result.findings = drawFindings(result);
  return { result, beliefs: beliefs.values };
}

/** From a panel to its network and findings. The other functions of this package take the result as it is. */
export async function estimateNetwork(panel: Panel, options: AnalysisOptions = {}): Promise<NetworkResult> {
  return (await analysePanel(panel, options)).result;
}
