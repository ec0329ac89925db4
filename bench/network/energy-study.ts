// A seeded simulation study of the energy effects' false alarms and power: energy-study.ts [RUNS] [TEXT IN A CASE'S NAME].
import { estimateNetwork, type SimulatePanelOptions, simulatePanel } from '@beliefspace/network';
import { printRates, rejects } from './rates.js';
import { constant, FALLING } from './study-cases.js';

const [runs, only] = [Number(process.argv[2] ?? 400), process.argv[3] ?? ''];
const { couplings } = simulatePanel({ people: 1 });
const panelOf = (options: SimulatePanelOptions) => simulatePanel({ people: 979, couplings, ...options }).panel;
const shifted = (shift: number): Record<string, number> => ({ a: shift / 2, b: shift, c: 1.5 * shift });

/** `plantedSteps` of Equation 2 plant dissonance, at the temperature that puts r .15 above its matched null. */
const CASES: (SimulatePanelOptions & { name: string; plantedSteps?: number })[] = [
  { name: 'arm shifts', temperatures: constant(2), arms: shifted(0.15) },
  { name: 'off-centre means', temperatures: constant(2), arms: shifted(0), mean: 0.5 },
  { name: 'unequal noise', temperatures: constant(2), arms: shifted(0), unequalNoise: 0.4 },
  { name: 'temperature falls 25%', temperatures: FALLING, arms: shifted(0) },
  { name: 'all four at once', temperatures: FALLING, arms: shifted(0.1), mean: 0.4, unequalNoise: 0.4 },
  { name: 'Equation 2, 2 waves', temperatures: constant(2), arms: shifted(0), plantedSteps: 3 },
  { name: 'Equation 2, 3 waves', temperatures: constant(3), after: 2, arms: shifted(0), plantedSteps: 3 },
];

async function populationR(options: SimulatePanelOptions, steps: number, temperature: number): Promise<number> {
  const panel = panelOf({ ...options, people: 30_000, dissonance: { steps, temperature } });
  return (await estimateNetwork(panel, { resamples: 0 })).change?.correlation.reml.estimate ?? Number.NaN;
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

for (const [index, { name, plantedSteps, ...given }] of CASES.entries()) {
  if (!name.includes(only)) continue;
  const dissonance = plantedSteps ? await plant(given, plantedSteps) : undefined;
  await printRates(name, runs, async (run) => {
    const seed = 10_000 * (index + 1) + run;
    const options = { resamples: 199, seed, stability: false };
    const { resampling, change, findings } = await estimateNetwork(panelOf({ ...given, dissonance, seed }), options);
    const found = (topic: string): boolean => findings.some((own) => own.topic === topic && own.verdict === 'found');
    return {
      'predicts change': rejects(resampling?.energyEffects?.predictsChange.excess),
      'predicts change, found': found('energyPredictsChange'),
      "paper's r": rejects(change?.correlation.reml),
      falls: rejects(resampling?.energyEffects?.falls.excess),
      'falls, found': found('energyFalls'),
      "paper's d": rejects(change?.drop.reml),
    };
  });
}
