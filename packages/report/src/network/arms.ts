import type { NetworkResult } from '@beliefspace/network';
import { ranking } from '../charts/ranking.js';
import { counted, quoted } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { intervalCells, wording } from './names.js';

export function armsSection(result: NetworkResult): Section {
  const title = 'The effect of each arm';
  if (!result.armEffects) return { title, blocks: [] };
  const { control, before, after, items, arms } = result.armEffects;
  const outcome =
    before === null ? 'The answers' : `The change from wave ${result.waves[before]} to wave ${result.waves[after]}`;
  const caption = `${outcome}, less that of the ${counted(control.people, 'person', 'people')} in ${quoted(control.arm)}, on a scale from −1 to 1.`;
  return {
    title,
    blocks: [
      ranking({
        name: 'arm-effects',
        title: `Each arm against the control, in the mean of ${counted(items.length, 'belief')}`,
        caption: `${caption} Lines are 95% intervals.`,
        wide: true,
        rows: arms.map((own) => ({
          Arm: own.arm,
          People: own.people,
          Difference: own.estimate,
          ...intervalCells(own),
          'p, corrected': own.adjustedP,
          d: own.d,
        })),
        label: 'Arm',
        x: 'Difference',
        interval: ['Low', 'High'],
        mark: 'dot',
        reference: 0,
      }),
      {
        name: 'arm-effects-by-belief',
        title: 'Each arm against the control, belief by belief',
        caption: `${caption} The p-values are not corrected for their number.`,
        rows: arms.flatMap(({ arm, byItem }) =>
          byItem.flatMap((test, item) =>
            test
              ? [{ Arm: arm, Belief: wording(result, item), Difference: test.estimate, ...intervalCells(test) }]
              : [],
          ),
        ),
        shown: 10,
      },
    ],
  };
}
