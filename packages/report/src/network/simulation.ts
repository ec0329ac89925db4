import type { NudgeEffect, SimulationResult } from '@beliefspace/network';
import { curves } from '../charts/curves.js';
import { ranking } from '../charts/ranking.js';
import { DALEGE } from '../citations.js';
import type { ReportFile } from '../kit/blocks.js';
import { counted, fixed, listed, quoted } from '../kit/format.js';
import { type Finding, type ReportOptions, renderReport } from '../kit/page.js';
import { wording } from './names.js';

const CAVEAT = 'This is what the fitted model implies. It is no forecast of what a real message would do.';

/** Such as "“trust” (reversed) by +0.50". */
function nudged({ items, scales }: SimulationResult, { nudges }: NudgeEffect): string {
  return listed(
    nudges.map(({ item, amount }) => {
      const { text = item, reversed } = scales[items.indexOf(item)];
      return `${quoted(text)}${reversed ? ' (reversed)' : ''} by ${amount > 0 ? '+' : ''}${fixed(amount)}`;
    }),
  );
}

function findings(result: SimulationResult): Finding[] {
  const { ranking: effects, scenario } = result;
  const [first] = effects;
  const calmest = effects.reduce((best, effect) => (effect.energyChange < best.energyChange ? effect : best));
  const lowers = calmest.energyChange < -2 * calmest.energyStandardError;
  const together = (effect: NudgeEffect): Finding => ({
    text:
      `Nudging ${nudged(result, effect)} moves the other beliefs by ${fixed(effect.movement, 3)} on average, and ` +
      `changes energy by ${fixed(effect.energyChange, 3)}.`,
  });
  return [
    {
      text: `In the model, nudging ${nudged(result, first)} moves the other beliefs most: by ${fixed(first.movement, 3)} on average, on a scale from −1 to 1.`,
      caveat: CAVEAT,
    },
    {
      text: lowers
        ? `Nudging ${nudged(result, calmest)} lowers energy most, by ${fixed(-calmest.energyChange, 3)}.`
        : 'No single nudge clearly lowers energy.',
    },
    ...(scenario ? [together(scenario)] : []),
  ];
}

/** The report of simulated nudges on a fitted network: `report.html`, then its figures and tables. */
export function simulationReport(
  result: SimulationResult,
  { title = 'What the network implies for a nudge', source }: ReportOptions = {},
): ReportFile[] {
  const { settings, items, people, energyPath, scenario } = result;
  const rows = result.ranking.map(({ nudges, movement, energyChange, energyStandardError }) => ({
    Belief: wording(result, items.indexOf(nudges[0].item)),
    Nudge: nudges[0].amount,
    'Mean shift of the other beliefs': movement,
    'Change in energy': energyChange,
    Low: energyChange - 1.96 * energyStandardError,
    High: energyChange + 1.96 * energyStandardError,
  }));
  const alone = `Each belief is nudged alone by ${fixed(settings.amount)}, on a scale from −1 to 1, and held there.`;
  const blocks = [
    ranking({
      name: 'nudge-movement',
      title: 'How far a nudge moves the others',
      caption: alone,
      rows,
      label: 'Belief',
      x: 'Mean shift of the other beliefs',
      mark: 'bar',
    }),
    ranking({
      name: 'nudge-energy',
      title: 'What a nudge does to energy',
      caption: `${alone} The 95% intervals leave out the uncertainty of the network itself.`,
      rows,
      label: 'Belief',
      x: 'Change in energy',
      interval: ['Low', 'High'],
      mark: 'dot',
      reference: 0,
    }),
    scenario &&
      ranking({
        name: 'scenario',
        title: 'The chosen nudges together',
        caption: `Nudging ${nudged(result, scenario)}, on a scale from −1 to 1.`,
        rows: items.map((_, item) => ({ Belief: wording(result, item), 'Mean shift': scenario.shifts[item] })),
        label: 'Belief',
        x: 'Mean shift',
        mark: 'bar',
      }),
    curves({
      name: 'energy-path',
      title: 'Energy without a nudge',
      rows: energyPath.map((energy, Sweep) => ({ Sweep, 'Mean energy': energy })),
      x: 'Sweep',
      y: 'Mean energy',
    }),
    { name: 'nudges', title: 'Each belief nudged alone', rows, shown: rows.length },
  ];
  const methods =
    'Each person starts from their own answers. Following Equation 2 of Dalege and van der Does (2022), a belief takes ' +
    'a proposed value with probability 1 / (1 + exp(ΔH / temperature)), where ΔH is the change in energy. Effects are ' +
    `differences from the same run without the nudge. ${CAVEAT}`;
  return renderReport({
    title,
    source,
    summary: `Simulated from the answers of ${counted(people, 'person', 'people')} on ${counted(items.length, 'belief')}.`,
    findings: findings(result),
    sections: [{ title: 'Nudges', blocks }],
    methods: { paragraphs: [methods], settings, citations: [DALEGE] },
  });
}
