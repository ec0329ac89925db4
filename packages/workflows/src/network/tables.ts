import { toCsv } from '@beliefspace/data';
import type { Interval, NetworkResult, PanelAnalysis } from '@beliefspace/network';
import { energyTable } from './energy-table.js';

type Row = (string | number | boolean | null)[];

const words = (text: string): string[] => text.split(' ');

const testCells = ({ estimate, lower, upper, p, adjustedP }: Interval & { adjustedP: number }): Row => [
  estimate,
  lower,
  upper,
  p,
  adjustedP,
];

function modelTables({
  items,
  waves,
  specifications,
  best,
  network,
  resampling,
  temperatureChange,
  scales,
  ising,
  communities,
  predictability,
}: NetworkResult): Record<string, string> {
  const { centrality } = network;
  return {
    'specifications.csv': toCsv(
      words('constraints sparse best df parameters log_likelihood bic aic chi_square cfi tli rmsea'),
      specifications.map((s, at) => [
        s.constraints,
        s.sparse,
        at === best,
        s.df,
        s.parameters,
        s.logLikelihood,
        s.bic,
        s.aic,
        s.chiSquare,
        s.cfi,
        s.tli,
        s.rmsea,
      ]),
    ),
    'couplings.csv': toCsv(
      words(
        'from to coupling standard_error modification_index unpruned lower upper p adjusted_p selected paper_coupling paper_standard_error',
      ),
      network.edges.map(
        ({ from, to, coupling, standardError, modificationIndex, unpruned, paper }, k): Row => [
          items[from],
          items[to],
          coupling,
          standardError,
          modificationIndex,
          ...testCells(unpruned),
          resampling?.couplings[k].selected ?? null,
          paper?.coupling ?? null,
          paper?.standardError ?? null,
        ],
      ),
    ),
    'temperatures.csv': toCsv(
      words('wave paper_temperature total_spread ratio lower upper p'),
      waves.map((label, wave): Row => {
        const ratio = temperatureChange?.ratios[wave - 1];
        const resampled = ratio ? [ratio.estimate, ratio.lower, ratio.upper, ratio.p] : Array(4).fill(null);
        return [
          label,
          specifications[network.specification ?? 0].temperatures[wave],
          temperatureChange?.temperatures[wave] ?? null,
          ...resampled,
        ];
      }),
    ),
    'centrality.csv': toCsv(
      words(
        'item kind strength expected_influence bridge_strength closeness betweenness community community_stability predictability threshold',
      ),
      scales.map(({ name, kind }, i) => [
        name,
        kind,
        centrality.strength[i],
        centrality.expectedInfluence[i],
        centrality.bridgeStrength?.[i] ?? null,
        centrality.closeness[i],
        centrality.betweenness[i],
        communities[i],
        resampling?.communities[i] ?? null,
        predictability[i],
        ising?.thresholds[i] ?? null,
      ]),
    ),
  };
}

function testTables({
  items,
  waves,
  lagged,
  armEffects,
  change,
  feltDissonance,
}: NetworkResult): Record<string, string> {
  return {
    'lags.csv': toCsv(
      words('from to slope lower upper p adjusted_p'),
      [...(lagged?.crossLags ?? []), ...(lagged?.autoregressions ?? [])].map((lag) => [
        items[lag.from],
        items[lag.to],
        ...testCells(lag),
      ]),
    ),
    'arm-effects.csv': toCsv(
      words('arm people difference lower upper p adjusted_p d'),
      armEffects?.arms.map((own) => [own.arm, own.people, ...testCells(own), own.d]) ?? [],
    ),
    'arms.csv': toCsv(
      words('arm control people up down same r r_p energy_before energy_after d d_p'),
      change?.arms.map(
        ({ arm, control, people, directions: { up, down, same }, correlation, energyBefore, energyAfter, d, drop }) => [
          arm,
          control,
          people,
          up,
          down,
          same,
          correlation.r,
          correlation.p,
          energyBefore.mean,
          energyAfter.mean,
          d,
          drop.p,
        ],
      ) ?? [],
    ),
    'felt-dissonance.csv': toCsv(
      words('wave cronbach_alpha beliefs people r lower upper p'),
      feltDissonance?.waves.flatMap((own) =>
        (['overall', 'negative', 'positive'] as const).flatMap((part) => {
          const test = own[part];
          return test
            ? [[waves[own.wave], own.cronbachAlpha, part, test.n, test.r, test.lower, test.upper, test.p]]
            : [];
        }),
      ) ?? [],
    ),
  };
}

/** The tidy tables, by file name. Every run writes them all, so that none outlives its run. */
export function networkTables(analysis: PanelAnalysis): Record<string, string> {
  return { ...modelTables(analysis.result), ...testTables(analysis.result), 'energies.csv': energyTable(analysis) };
}
