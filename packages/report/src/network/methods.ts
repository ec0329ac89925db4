import type { NetworkResult } from '@beliefspace/network';
import { DALEGE, EPSKAMP, LEE } from '../citations.js';
import { counted, fixed, listed, percent, quoted } from '../kit/format.js';
import type { Page } from '../kit/page.js';
import { AS_PUBLISHED } from './names.js';

type Sentence = string | false | null | undefined;

function sampleSentences({ sample, settings, droppedItems = [] }: NetworkResult): Sentence[] {
  return [
    `${fixed(sample.people, 0)} of ${counted(sample.read, 'person', 'people')} were analysed, and ${fixed(sample.complete, 0)} gave every answer.`,
    settings.missing === 'listwise' && sample.people < sample.read && 'People with a missing answer were dropped.',
    sample.missingShare > 0 &&
      `Missing answers (${percent(sample.missingShare, 1)}) were handled by full-information maximum likelihood.`,
    droppedItems.length > 0 &&
      `Left out as nearly constant, or as a sum or mean of other items: ${listed(droppedItems.map(({ item }) => quoted(item)))}.`,
    'Answers were scaled to run from −1 to 1.',
  ];
}

function networkSentences({ network, glasso, lagged, settings, armEffects, change }: NetworkResult): Sentence[] {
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
    ising: 'The couplings are those of an Ising model.',
    search: `The couplings are those of the paper’s sparse model, searched at α = ${settings.alpha}.`,
  };
  const errors = 'the larger of the model’s standard error and the sandwich estimate';
  return [
    models[method],
    neighbours &&
      `As people barely outnumber items, each ${method === 'glasso' ? 'unpenalised ' : ''}partial correlation holds ` +
        'constant only the items that predict either of its two (double selection).',
    method === 'glasso'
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
  resampling,
  network,
}: NetworkResult): Sentence[] {
  return [
    temperatureChange &&
      'Temperature was compared between waves on the latent scale of an ordinal location-scale model, whose thresholds ' +
        'the waves share. Intervals span those under normal and under heavy-tailed latent answers, and the test of any ' +
        'change is corrected for all pairs of waves by Bonferroni’s method.',
    armEffects &&
      `Each arm’s ${armEffects.before === null ? '' : 'change in the '}mean belief was compared with that of ${quoted(armEffects.control.arm)} by Welch’s test.`,
    groupComparison &&
      'Each group’s network was estimated from its own answers, and their unpruned couplings were compared on Fisher’s ' +
        `z. The largest difference and the global strength were tested by ${counted(groupComparison.permutations, 'draw')} ` +
        'of a multiplier bootstrap, which unlike a permutation test lets the groups differ in noise and missing answers.',
    resampling &&
      `${counted(resampling.resamples, 'resample')} of the people, ${network.method === 'glasso' ? 'each refitted' : 'by the multiplier bootstrap'}, ` +
        `show how often each coupling is kept${resampling.stability.length > 0 ? ' and how stable centrality is' : ''}.`,
    resampling?.energyEffects &&
      'The energy effects were tested by the bootstrap, against a sample in which everybody also counts with their change mirrored.',
    resampling && resampling.failed > 0 && `${counted(resampling.failed, 'resample')} failed and did not count.`,
  ];
}

function paperSentences({ waves, settings }: NetworkResult): Sentence[] {
  return [
    'Following Dalege and van der Does (2022), a person’s energy is minus the sum, over pairs of beliefs, of the ' +
      'coupling times the two answers.',
    waves.length > 1 &&
      `Whatever is marked ${AS_PUBLISHED} is computed as they published it, for comparison: Σ = Δ(I − Ω)⁻¹Δ is fitted ` +
        `to the residuals of person and wave, pruned and stepped up at α = ${settings.alpha}, and temperature is the ` +
        'mean of Δ. No finding rests on it.',
  ];
}

/** A sentence for each thing that was run, and no other. */
export function describeMethods(result: NetworkResult): Page['methods'] {
  const paragraphs = [
    [...sampleSentences(result), ...networkSentences(result)],
    testSentences(result),
    paperSentences(result),
  ];
  return {
    paragraphs: paragraphs.map((sentences) => sentences.filter(Boolean).join(' ')),
    settings: result.settings,
    citations: [DALEGE, ...(result.lagged ? [EPSKAMP] : []), ...(result.spaceComparison ? [LEE] : [])],
  };
}
