import type { NetworkResult } from '@beliefspace/network';
import { DALEGE, EPSKAMP, LEE, PONS, VAN_BORKULO } from '../citations.js';
import { counted, fixed, listed, percent, quoted } from '../kit/format.js';
import type { Page } from '../kit/page.js';
import { isEarlier } from './earlier.js';
import { AS_PUBLISHED } from './names.js';

type Sentence = string | false | null | undefined;

function gapMethod({ model, correlation }: NetworkResult['settings']): string {
  if (model === 'ising') return 'stochastic EM';
  return correlation === 'pearson'
    ? 'full-information maximum likelihood'
    : 'taking each pair of items among those who answered both';
}

function sampleSentences({ sample, settings, droppedItems = [] }: NetworkResult): Sentence[] {
  return [
    `${fixed(sample.people, 0)} of ${counted(sample.read, 'person', 'people')} were analysed, and ${fixed(sample.complete, 0)} gave every answer.`,
    settings.missing === 'listwise' && sample.people < sample.read && 'People with a missing answer were dropped.',
    sample.missingShare > 0 &&
      `Missing answers (${percent(sample.missingShare, 1)}) were handled by ${gapMethod(settings)}.`,
    sample.weights &&
      `People were weighted by ${quoted(sample.weights.column)}, for an effective sample size of ${fixed(sample.weights.effective, 0)} (Kish’s).`,
    droppedItems.length > 0 &&
      `Left out as nearly constant, or as a sum or mean of other items: ${listed(droppedItems.map(({ item }) => quoted(item)))}.`,
    settings.model === 'ising' ? 'Answers were coded 0 and 1.' : 'Answers were scaled to run from −1 to 1.',
  ];
}

function networkSentences({
  network,
  glasso,
  lagged,
  correlations,
  waves,
  settings,
  armEffects,
  change,
}: NetworkResult): Sentence[] {
  const { method, wavesApart = 1, neighbours } = network;
  const centred = armEffects || (change && change.arms.length > 1) ? 'wave and arm' : 'wave';
  const models: Record<typeof method, string> = {
    lagged:
      'A panel vector-autoregressive model (Epskamp, 2020) was fitted by maximum likelihood, with lasting differences ' +
      `between people, lagged effects that are equal over time, means for each ${centred}, and a scale for each item and ` +
      'wave. The couplings are the partial correlations within a wave of what the wave before does not explain.',
    changes: `The couplings are the partial correlations of people’s changes over ${counted(wavesApart, 'wave')}, centred by ${centred}.`,
    pruned: 'The couplings are the partial correlations of a Gaussian graphical model.',
    glasso:
      'The couplings of a Gaussian graphical model were estimated by the graphical lasso, at the one of 100 penalties ' +
      `with the least extended BIC (EBICglasso, γ = 0.5, λ = ${fixed(glasso?.lambda ?? 0, 4)}).`,
    ising:
      `An Ising model was fitted${waves.length > 1 ? ' to all waves together' : ''} by a logistic lasso of each item on the others, at the penalty with the least ` +
      'extended BIC (γ = 0.25), and a coupling was kept where both regressions keep it (van Borkulo et al., 2014).',
    search: `The couplings are those of the paper’s sparse model, searched at α = ${settings.alpha}.`,
  };
  const errors = `the larger of the model’s standard error and the ${correlations ? 'jackknife’s' : 'sandwich estimate'}`;
  return [
    models[method],
    settings.correlation === 'spearman' && 'They rest on Spearman’s correlations.',
    settings.correlation === 'polychoric' &&
      'They rest on two-step polychoric correlations, or on polyserial and Pearson’s ones where an item is continuous.',
    correlations &&
      correlations.shrinkage < 1 &&
      `These did not fit together, and were all multiplied by ${fixed(correlations.shrinkage)} to make their matrix positive definite.`,
    neighbours &&
      `As people barely outnumber items, each ${method === 'glasso' ? 'unpenalised ' : ''}partial correlation holds ` +
        'constant only the items that predict either of its two (double selection).',
    method === 'glasso' || method === 'ising'
      ? `Intervals are those of the unpenalised couplings, with ${errors}.`
      : `Each was tested with ${errors}, and set to zero unless p ≤ ${settings.alpha}.`,
    'Corrections for many tests are Holm’s.',
    lagged?.stationary &&
      'The matrices in the stored result’s “lagged” are those of the model with one mean and scale for all waves.',
  ];
}

function testSentences({
  temperatureChange,
  armEffects,
  groupComparison,
  waveComparison,
  planning,
  ising,
  resampling,
  network,
}: NetworkResult): Sentence[] {
  const comparison = groupComparison ?? waveComparison;
  return [
    temperatureChange &&
      'Temperature was compared between waves on the latent scale of an ordinal location-scale model, whose thresholds ' +
        'the waves share. Intervals span those under normal and under heavy-tailed latent answers, and the test of any ' +
        'change is corrected for all pairs of waves by Bonferroni’s method.',
    network.feltDissonance.length > 0 &&
      'Energy was correlated with felt dissonance given the sum of a person’s squared answers and its root.',
    armEffects &&
      `Each arm’s ${armEffects.before === null ? '' : 'change in the '}mean belief was compared with that of ${quoted(armEffects.control.arm)} by Welch’s test.`,
    groupComparison && 'Each group’s network was estimated from its own answers.',
    waveComparison &&
      'Each compared wave’s network was estimated between people, with errors that correlate between waves.',
    comparison &&
      `Their unpruned couplings were compared${ising ? '' : ' on Fisher’s z'}. The largest difference and the global strength were tested by ${counted(comparison.permutations, 'draw')} ` +
        'of a multiplier bootstrap, which unlike a permutation test lets them differ in noise and missing answers.',
    'Communities were found by walktrap with four steps, on the sizes of the couplings (Pons and Latapy, 2005). Predictability is ' +
      'cross-validated. Differences between unpruned couplings and centralities have Wald tests, which for strength allow for what noise adds to it.',
    planning && 'The plan of another study scales this one’s standard errors.',
    resampling &&
      `${counted(resampling.resamples, 'resample')} of the people, ${network.method === 'glasso' ? 'each refitted' : 'by the multiplier bootstrap'}, ` +
        `show how often each coupling is kept and each belief stays in its community${resampling.stability.length > 0 ? ', and how stable centrality is' : ''}.`,
    resampling?.energyEffects &&
      'The energy effects were tested by the bootstrap, against a sample in which everybody also counts with their change mirrored.',
    resampling && resampling.failed > 0 && `${counted(resampling.failed, 'resample')} failed and did not count.`,
  ];
}

function paperSentences({ waves, settings, ising }: NetworkResult): Sentence[] {
  return [
    'Following Dalege and van der Does (2022), a person’s energy is minus the sum, over pairs of beliefs, of the ' +
      'coupling times the two answers.',
    ising && 'It includes the thresholds at which the model has the observed means, and is on answers of −1 and 1.',
    waves.length > 1 &&
      `Whatever is marked ${AS_PUBLISHED} is computed as they published it, for comparison: Σ = Δ(I − Ω)⁻¹Δ is fitted ` +
        `to the residuals of person and wave, pruned and stepped up at α = ${settings.alpha}, and temperature is the ` +
        'mean of Δ. No finding rests on it.',
  ];
}

/** A sentence for each thing that was run, and no other. */
export function describeMethods(result: NetworkResult): Page['methods'] {
  if (isEarlier(result)) {
    const paragraph = 'An earlier release made this result. The report that was written with it gives its methods.';
    return { paragraphs: [paragraph], settings: result.settings, citations: [DALEGE] };
  }
  const { correlation: _, ...others } = result.settings;
  const paragraphs = [
    [...sampleSentences(result), ...networkSentences(result)],
    testSentences(result),
    paperSentences(result),
  ];
  return {
    paragraphs: paragraphs.map((sentences) => sentences.filter(Boolean).join(' ')),
    settings: result.ising ? others : result.settings,
    citations: [
      DALEGE,
      ...(result.ising ? [VAN_BORKULO] : []),
      PONS,
      ...(result.lagged ? [EPSKAMP] : []),
      ...(result.spaceComparison ? [LEE] : []),
    ],
  };
}
