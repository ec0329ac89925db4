// A seeded simulation study of false alarms, power and coverage: study.ts [RUNS] [PATTERN OF CASES' NAMES].
import { createPanel, type Panel, panelAnswers } from '@beliefspace/core';
import { nearestLevel } from '@beliefspace/dissonance';
import { type Pair, settingsOf, simulatePanel, type TestedPair } from '@beliefspace/network';
import { namesOf } from '../../packages/network/src/analysis/diagnose.js';
import { waveMoments } from '../../packages/network/src/analysis/estimate.js';
import { chooseSample } from '../../packages/network/src/analysis/sample.js';
import { estimateCouplings } from '../../packages/network/src/couplings/choose.js';
import { compareGroups } from '../../packages/network/src/couplings/compare.js';
import { testCouplings } from '../../packages/network/src/couplings/estimate.js';
import { testTemperature } from '../../packages/network/src/temperature/change.js';
import { type Outcomes, printRates, rejects } from './rates.js';
import { CASES, type StudyCase } from './study-cases.js';

const [runs, only] = [Number(process.argv[2] ?? 400), process.argv[3] ?? ''];

function panelOf(design: StudyCase, couplings: Float64Array, seed: number): Panel {
  const { groupDifference, splitBallot, drift = 0, levels = 7 } = design;
  const simulate = (own: Float64Array): Panel =>
    simulatePanel({ people: 979, items: 6, ...design, couplings: own, levels: Infinity, seed }).panel;
  const panel = simulate(couplings);
  const [size, waves] = [panel.items.length, panel.waves.length];
  const raised = couplings.map((coupling, at) => coupling + (at === 1 || at === size ? (groupDifference ?? 0) : 0));
  const third = panelAnswers(groupDifference ? simulate(raised) : panel);
  const answers = panelAnswers(panel).map((answer, at) => {
    const [item, wave, person] = [at % size, Math.floor(at / size) % waves, Math.floor(at / size / waves)];
    if (splitBallot && Math.floor(person / 3) % 3 === item % 3) return Number.NaN;
    const latent = (person % 3 ? answer : third[at]) + drift * wave;
    return levels === Infinity || Number.isNaN(latent) ? latent : nearestLevel(latent, levels);
  });
  const groups = { name: 'group', values: panel.people.map((_, person) => (person % 3 ? 'b' : 'a')) };
  return createPanel({ ...panel, groups: groupDifference === undefined ? undefined : groups }, answers);
}

const covers = ({ lower, upper }: { lower: number; upper: number }, truth: number): boolean =>
  lower <= truth && truth <= upper;

/** The parts of the analysis that a case measures, as `estimateNetwork` runs them. */
function score(panel: Panel, design: StudyCase, couplings: Float64Array, seed: number): Outcomes {
  const { levels, lags, temperatures = [], groupDifference = 0, days } = design;
  const settings = settingsOf({ resamples: 0, seed });
  const { answers } = chooseSample(panel, 'fiml');
  const [arms, { size, waves }] = [new Int32Array(answers.people), answers];
  if (panel.groups) {
    const options = { ...settings, model: 'gaussian', correlation: 'pearson', arms, lags: true } as const;
    const compared = compareGroups(panel.groups, answers, options, () => null);
    const truth = (k: number): number => (k === 0 ? groupDifference : 0);
    return {
      'groups differ': compared ? 2 * Math.min(compared.structure.p, compared.globalStrength.p) <= 0.05 : undefined,
      'absent differences': compared?.edges.slice(1).map(({ p }) => p <= 0.05),
      'differences covered': compared?.edges.map((edge, k) => covers(edge, truth(k))),
      'the first difference covered': compared?.edges.slice(0, 1).map((edge) => covers(edge, groupDifference)),
    };
  }
  const steady = temperatures.every((temperature) => temperature === temperatures[0]);
  const temperature =
    levels !== Infinity && testTemperature(answers, waveMoments(answers, namesOf(panel)).completed, arms);
  const cooling = { [steady ? 'false change in temperature' : 'cooling found']: rejects(temperature || null) };
  if (design.drift !== undefined) return cooling;
  const { estimate, lagged } = estimateCouplings(answers);
  const tests = testCouplings(estimate);
  const couplingOf = ({ from, to }: Pair): number => couplings[from * size + to];
  const lagOf = ({ from, to }: Pair): number => lags?.[to * size + from] ?? 0;
  const exact = levels === Infinity ? tests : [];
  const absent = exact.filter((edge) => couplingOf(edge) === 0);
  const noLags = lagged?.crossLags.filter((lag) => lagOf(lag) === 0);
  const anyClear = (own?: TestedPair[]) => (own?.length ? own.some(({ adjustedP }) => adjustedP <= 0.05) : undefined);
  return {
    'lagged model': waves > 2 ? lagged !== undefined : undefined,
    'absent couplings kept': absent.map(({ p }) => p <= settings.alpha),
    'any clear': anyClear(absent),
    'true couplings kept': tests.filter(couplingOf).map(({ p }) => p <= settings.alpha),
    'couplings covered': exact.map((edge) => covers(edge, couplingOf(edge))),
    'absent lags': noLags?.map(({ p }) => p <= 0.05),
    'any absent lag clear': anyClear(noLags),
    'cross-lags covered': lagged?.crossLags.map((lag) => covers(lag, lagOf(lag))),
    'autoregressions covered': days ? undefined : lagged?.autoregressions.map((lag) => covers(lag, lagOf(lag))),
    ...cooling,
  };
}

for (const [index, design] of CASES.entries()) {
  if (!new RegExp(only).test(design.name)) continue;
  const { couplings } = simulatePanel({ items: 6, ...design, people: 1 });
  await printRates(design.name, runs, async (run) => {
    const seed = 10_000 * (index + 1) + run;
    return score(panelOf(design, couplings, seed), design, couplings, seed);
  });
}
