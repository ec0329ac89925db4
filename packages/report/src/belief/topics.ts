import type { BeliefMap, Topic } from '@beliefspace/geometry';
import { extent } from '../charts/chart.js';
import { scatter } from '../charts/scatter.js';
import type { Block } from '../kit/blocks.js';
import { BLUE, RED } from '../kit/colours.js';
import { counted, fixed, pInline, quoted } from '../kit/format.js';
import { html } from '../kit/html.js';
import type { Section } from '../kit/page.js';
import { tableMarkup } from '../kit/table.js';
import { beliefCells, componentCells } from './names.js';

const POLES = [
  { label: 'Low pole', colour: BLUE },
  { label: 'High pole', colour: RED },
  { label: 'Other beliefs', colour: '#666666' },
];

function topicFigure(map: BeliefMap, topic: Topic, place: number): Block {
  const { keyword, beliefs, component, dip, p, low, high } = topic;
  const pole = (belief: number): number => (low.includes(belief) ? 0 : high.includes(belief) ? 1 : 2);
  const { values, dimensions } = map.layout.scores;
  const [x, y] = component < 2 ? [0, 1] : [2, dimensions > 3 ? 3 : 0];
  // The range of all beliefs, so that the keywords can be compared.
  const rangeOf = (axis: number): [number, number] => extent(values.filter((_, i) => i % dimensions === axis));
  const rows: Record<string, string | number>[] = beliefs
    .toSorted((a, b) => pole(b) - pole(a))
    .map((belief) => ({
      ...beliefCells(map.votes, belief),
      Pole: POLES[pole(belief)].label,
      ...componentCells(map.layout.scores, belief),
    }));
  return scatter({
    name: `keyword-${place + 1}`,
    title: `Beliefs that mention ${quoted(keyword)}`,
    caption: `${counted(beliefs.length, 'belief')}. The dip is ${fixed(dip, 3)} on PC${component + 1} (${pInline(p)}).`,
    rows,
    x: `PC${x + 1}`,
    y: `PC${y + 1}`,
    domain: { x: rangeOf(x), y: rangeOf(y) },
    series: 'Pole',
    legend: POLES,
    density: true,
    keep: low.length + high.length,
  });
}

const poleRows = (map: BeliefMap, { low, high }: Topic) =>
  [low, high].flatMap((beliefs, end) =>
    beliefs.map((b) => ({ Pole: end ? 'High' : 'Low', ...beliefCells(map.votes, b) })),
  );

export function topicsSection(map: BeliefMap): Section {
  const { topics } = map;
  if (!topics.length) return { title: 'Keywords', blocks: ['No keyword is in five or more statements.'] };
  const [top, ...others] = topics;
  const folded = (topic: Topic) =>
    html`<details><summary>The poles of ${quoted(topic.keyword)}</summary>${tableMarkup({ title: topic.keyword, rows: poleRows(map, topic) })}</details>`;
  return {
    title: 'Keywords',
    blocks: [
      {
        name: 'keywords',
        title: 'How clearly each keyword’s beliefs form two clusters',
        caption:
          'The dip runs from about 0, for one cluster, to 0.25, for two tight ones. The last column is the share of ' +
          `beliefs whose side follows from “agree” or “disagree” alone: near 1, the clusters show wording, not camps.`,
        rows: topics.map(({ keyword, beliefs, component, dip, p, stanceShare }) => ({
          Keyword: keyword,
          Beliefs: beliefs.length,
          Component: `PC${component + 1}`,
          Dip: dip,
          p,
          'Split by stance': stanceShare,
        })),
      },
      ...topics.map((topic, place) => topicFigure(map, topic, place)),
      {
        name: 'keyword-poles',
        title: `The beliefs at each pole of ${quoted(top.keyword)}`,
        rows: topics.flatMap((topic) => poleRows(map, topic).map((row) => ({ Keyword: topic.keyword, ...row }))),
        shown: top.low.length + top.high.length,
      },
      others.length > 0 && html`${others.map(folded)}`,
    ],
  };
}
