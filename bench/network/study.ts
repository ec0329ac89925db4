// A seeded simulation study of false alarms, power and coverage: study.ts [RUNS] [TEXT IN A CASE'S NAME].
import { createPanel, type Panel, panelAnswers } from '@beliefspace/core';
import { analysePanel, type NetworkResult, type SimulatePanelOptions, simulatePanel } from '@beliefspace/network';
import { createRandom, mean } from '@beliefspace/stats';
import { CASES } from './study-cases.js';

const [runs, only] = [Number(process.argv[2] ?? 400), process.argv[3] ?? ''];
const PEOPLE = 979;
const { couplings } = simulatePanel({ people: 1 });
const panelOf = (options: SimulatePanelOptions) => simulatePanel({ people: PEOPLE, couplings, ...options }).panel;

function withGaps(panel: Panel, share: number, seed: number): Panel {
  const random = createRandom(seed, 1);
  return createPanel(
    panel,
    panelAnswers(panel).map((answer) => (random.uniform() < share ? Number.NaN : answer)),
  );
}

async function populationR(options: SimulatePanelOptions, steps: number, temperature: number): Promise<number> {
  const panel = panelOf({ ...options, people: 30_000, dissonance: { steps, temperature } });
  return (await analysePanel(panel, { resamples: 0 })).result.change?.correlation.reml.estimate ?? Number.NaN;
}

/** The matched null makes the same proposals and takes each with probability 1/2. */
async function plant(options: SimulatePanelOptions, steps: number): Promise<SimulatePanelOptions['dissonance']> {
  const matched = await populationR(options, steps, Infinity);
  let temperature = 0.1;
  for (let factor = 4; factor > 1.01; factor **= 0.5) {
    temperature *= (await populationR(options, steps, temperature)) > matched + 0.15 ? factor : 1 / factor;
  }
  const planted = await populationR(options, steps, temperature);
  console.log(
    `${steps} steps at temperature ${temperature.toFixed(3)}: r = ${planted.toFixed(3)}, matched null ${matched.toFixed(3)}`,
  );
  return { steps, temperature };
}

type Bounded = { estimate: number; lower: number; upper: number };
const share = (tests: boolean[] | undefined): number | undefined => tests && mean(tests.map(Number));
const covered = (own: Bounded[] = [], truth: Bounded[] = []): boolean[] =>
  own.map(({ lower, upper }, k) => lower <= truth[k].estimate && truth[k].estimate <= upper);
const rejects = (test?: { p: number } | null): number | undefined => (test ? Number(test.p <= 0.05) : undefined);

function score(
  result: NetworkResult,
  population: NetworkResult,
  { levels, couplings: truth = couplings }: SimulatePanelOptions,
): Record<string, number | undefined> {
  const { resampling, temperatureChange, change, groupComparison, findings } = result;
  const absent =
    levels === Infinity
      ? resampling?.couplings.filter(({ from, to }) => truth[from * result.items.length + to] === 0)
      : undefined;
  const found = (topic: string): number | undefined =>
    change ? Number(findings.some((own) => own.topic === topic && own.verdict === 'found')) : undefined;
  return {
    temperature: rejects(temperatureChange),
    "paper's temperature": Number(result.specifications[result.best].constraints !== 'all'),
    'absent edges': share(absent?.map(({ p }) => p <= 0.05)),
    'absent edges kept by pruning': share(absent?.map(({ from, to }) => result.network.couplings[from][to] !== 0)),
    'any absent edge, corrected': absent && Number(absent.some(({ adjustedP }) => adjustedP <= 0.05)),
    'predicts change': rejects(resampling?.energyEffects?.predictsChange.excess),
    'predicts change, found': found('energyPredictsChange'),
    "paper's r": rejects(change?.correlation.reml),
    falls: rejects(resampling?.energyEffects?.falls.excess),
    'falls, found': found('energyFalls'),
    "paper's d": rejects(change?.drop.reml),
    'group structure': rejects(groupComparison?.structure),
    'group strength': rejects(groupComparison?.globalStrength),
    'couplings covered': share(covered(resampling?.couplings, population.resampling?.couplings)),
    'ratios covered': share(covered(temperatureChange?.ratios, population.temperatureChange?.ratios)),
    failed: (resampling?.failed ?? 0) / result.settings.resamples,
  };
}

/** The mean squared error of the dense model's shared couplings. */
function squaredError({ specifications }: NetworkResult): number {
  const estimates = specifications.find(({ constraints }) => constraints === 'couplings')?.couplings[0] ?? [];
  return mean(
    estimates.flatMap((row, i) =>
      row.slice(0, i).map((estimate, j) => (estimate - couplings[i * row.length + j]) ** 2),
    ),
  );
}

for (const [index, { name, compare, plantedSteps, gaps = 0, ...given }] of CASES.entries()) {
  if (!name.includes(only)) continue;
  const options = { ...given, dissonance: plantedSteps ? await plant(given, plantedSteps) : undefined };
  // What the intervals should cover: the estimates in a very large sample from which nobody drops out.
  const everybody = { ...panelOf({ ...options, people: 150_000, dropOut: 0 }), intervention: undefined };
  const population = (await analysePanel(everybody, { resamples: 1, stability: false })).result;
  const scores: ReturnType<typeof score>[] = [];
  const errors: number[][] = [];
  for (let run = 0; run < runs; run++) {
    const seed = 10_000 * (index + 1) + run;
    const panel = withGaps(panelOf({ ...options, seed }), gaps, seed);
    const groups = compare
      ? { name: 'half', values: panel.people.map((_, person) => (person % 3 ? 'a' : 'b')) }
      : undefined;
    const { result } = await analysePanel({ ...panel, groups }, { resamples: 199, seed, stability: false });
    scores.push(score(result, population, options));
    if (options.dropOut)
      errors.push(
        [result, (await analysePanel(panel, { resamples: 0, missing: 'listwise' })).result].map(squaredError),
      );
  }
  const rates = Object.keys(scores[0]).flatMap((key) => {
    const values = scores.flatMap((own) => own[key] ?? []);
    return values.length > 0 ? `${key} ${(100 * mean(values)).toFixed(1)}%` : [];
  });
  const [fiml, listwise] = [0, 1].map((way) => Math.sqrt(mean(errors.map((pair) => pair[way]))).toFixed(4));
  console.log(
    `${name}: ${rates.join('; ')}${options.dropOut ? `; couplings' RMSE ${fiml}, listwise ${listwise}` : ''}`,
  );
}
