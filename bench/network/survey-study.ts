// False alarms, coverage and planned power on simulated surveys: survey-study.ts [RUNS] [TEXT IN A CASE'S NAME].
import type { Panel } from '@beliefspace/core';
import {
  type AnalysisOptions,
  type Comparison,
  estimateNetwork,
  type Interval,
  type NetworkResult,
  simulatePanel,
} from '@beliefspace/network';
import { mean } from '@beliefspace/stats';
import { cut, isingRows, normalRows, surveyOf } from '../../packages/network/test/fixtures/surveys.js';
import { CASES, COMMON, graded } from './survey-cases.js';

const [runs, only] = [Number(process.argv[2] ?? 400), process.argv[3] ?? ''];
const analyse = (panel: Panel, options?: AnalysisOptions) => estimateNetwork(panel, { resamples: 0, ...options });
const share = (tests: boolean[]): number => mean(tests.map(Number));
const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;
const alarms = (tests: { p: number }[]): number => share(tests.map(({ p }) => p <= 0.05));
const anyAlarm = (tests: { adjustedP: number }[]): number => Number(tests.some(({ adjustedP }) => adjustedP <= 0.05));
const covers = ({ lower, upper }: Pick<Interval, 'lower' | 'upper'>, truth: number): boolean =>
  lower <= truth && truth <= upper;

function scoreComparison({ structure, globalStrength, edges }: Comparison): Record<string, number> {
  return {
    structure: alarms([structure]),
    'global strength': alarms([globalStrength]),
    'any difference': anyAlarm(edges),
    'differences covered': share(edges.map((edge) => covers(edge, 0))),
  };
}

function score(result: NetworkResult, truth: Float64Array): Record<string, number> {
  const { network, items, differences, groupComparison, waveComparison } = result;
  const comparison = groupComparison ?? waveComparison;
  const truths = network.edges.map(({ from, to }) => truth[from * items.length + to]);
  const absent = network.edges.filter((_, k) => truths[k] === 0);
  const covered = (present: boolean): number =>
    share(
      network.edges.flatMap(({ unpruned }, k) => ((truths[k] !== 0) === present ? covers(unpruned, truths[k]) : [])),
    );
  return {
    'absent edges': alarms(absent.map(({ unpruned }) => unpruned)),
    'any absent edge': anyAlarm(absent.map(({ unpruned }) => unpruned)),
    'absent edges kept': share(absent.map(({ coupling }) => coupling !== 0)),
    'present edges covered': covered(true),
    'equal couplings': alarms(differences.couplings.filter(({ first, second }) => truths[first] === truths[second])),
    'equal strengths': alarms(differences.strength),
    'any equal strength': anyAlarm(differences.strength),
    'equal influences': alarms(differences.expectedInfluence),
    'any equal influence': anyAlarm(differences.expectedInfluence),
    ...(comparison && scoreComparison(comparison)),
  };
}

for (const [index, { name, truth, panel, options }] of CASES.entries()) {
  if (!name.includes(only)) continue;
  const scores: Record<string, number>[] = [];
  for (let run = 0; run < runs; run++) {
    const seed = 10_000 * (index + 1) + run;
    scores.push(score(await analyse(panel(seed), { ...options, seed }), truth));
  }
  const rate = (key: string): string => percent(mean(scores.map((own) => own[key]).filter(Number.isFinite)));
  console.log(
    `${name}: ${Object.keys(scores[0])
      .map((key) => `${key} ${rate(key)}`)
      .join('; ')}`,
  );
}

/** Plans from a pilot study, and then runs studies of the planned size that `draw` makes from its result. */
async function checkPlan(
  name: string,
  pilot: Panel,
  sizes: number[],
  draw: (fitted: NetworkResult, people: number, seed: number) => Panel,
  topic: 'couplings' | 'temperature',
): Promise<void> {
  if (!name.includes(only)) return;
  for (const people of sizes) {
    const fitted = await analyse(pilot, { planPeople: people, temperatureChange: 0.05 });
    const found: number[] = [];
    for (let run = 0; run < runs; run++) {
      const { network, temperatureChange } = await analyse(draw(fitted, people, 100 + run), { screen: false });
      const kept = fitted.network.edges.flatMap(({ coupling }, k) => (coupling ? network.edges[k].coupling !== 0 : []));
      found.push(topic === 'couplings' ? share(kept) : alarms(temperatureChange?.ratios.slice(-1) ?? []));
    }
    const planned = fitted.planning?.sizes.find((own) => own.people === people)?.[topic] ?? Number.NaN;
    console.log(`${name}, ${people} people: planned ${percent(planned)}, reached ${percent(mean(found))}`);
  }
}

const couplingsOf = ({ network }: NetworkResult): Float64Array => Float64Array.from(network.couplings.flat());
await checkPlan(
  'Planning couplings',
  surveyOf(normalRows(graded(0.35), 1000, 1), 8),
  [100, 400],
  (fitted, people, seed) => surveyOf(normalRows(couplingsOf(fitted), people, seed), 8),
  'couplings',
);
await checkPlan(
  'Planning Ising couplings',
  surveyOf(isingRows(graded(1.5), COMMON, 1500, 1), 8),
  [300, 1000],
  (fitted, people, seed) =>
    surveyOf(isingRows(couplingsOf(fitted), fitted.ising?.matchedThresholds ?? [], people, seed), 8),
  'couplings',
);
const { couplings } = simulatePanel({ people: 1, items: 8 });
const panelOf = (people: number, fall: number, seed: number): Panel =>
  simulatePanel({ people, items: 8, couplings, temperatures: [0.35, 0.35 * (1 - fall)], personSpread: 0, seed }).panel;
await checkPlan(
  'Planning temperature, from a panel',
  panelOf(600, 0, 1),
  [300, 1000],
  (_, people, seed) => panelOf(people, 0.05, seed),
  'temperature',
);
const points = new Array(8).fill([-1.8, -0.6, 0.6, 1.8]);
const samples = (people: number, seed: number): Float64Array =>
  normalRows(graded(0.35), 2 * people, seed).map((value, at) => (at % 16 < 8 ? value : 0.95 * value));
await checkPlan(
  'Planning temperature, from one wave',
  surveyOf(cut(normalRows(graded(0.35), 1000, 1), points), 8),
  [500],
  (_, people, seed) => surveyOf(cut(samples(people, seed), points), 8, {}, 2),
  'temperature',
);
