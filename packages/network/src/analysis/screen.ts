import { createPanel, type Panel, panelAnswers, quote, quoteSome } from '@beliefspace/core';
import { range } from '@beliefspace/stats';
import type { NetworkResult } from '../result/analysis.js';
import { type Answers, givenAnswers, selectItems } from './answers.js';
import { findComposite } from './composites.js';

/** An item is nearly constant if fewer than this many people a wave, and under this share, differ from the others. */
const RARE = { people: 6, share: 0.05 };

type Dropped = NetworkResult['droppedItems'];

/** Why an item varies too little, if it does. One that does not vary at all is refused later, as a likely slip. */
function nearlyConstant(given: Float64Array, waves: number): string | undefined {
  // Boyer and Moore's vote ends on the answer that more than half gave, if there is one.
  let [usual, lead, others] = [0, 0, 0];
  for (let at = 0; at < given.length; at++) {
    if (lead === 0) usual = given[at];
    lead += given[at] === usual ? 1 : -1;
  }
  for (let at = 0; at < given.length; at++) if (given[at] !== usual) others++;
  if (others > 0 && others < RARE.people * waves && others < RARE.share * given.length)
    return `${given.length - others} of its ${given.length} answers are the same, so its couplings would rest on the other ${others}.`;
}

/** Leaves out the items that are nearly constant, or a sum or mean of others, so long as two remain. */
export function screenItems(panel: Panel): { panel: Panel; droppedItems: Dropped } {
  const { people, waves, items, target } = panel;
  const all: Answers = { people: people.length, waves: waves.length, size: items.length, values: panelAnswers(panel) };
  const droppedItems: Dropped = [];
  let kept = Array.from(range(items.length));
  const drop = (item: number, reason: string): void => {
    droppedItems.push({ item: items[item].name, reason: `${quote(items[item].name)} is left out: ${reason}` });
    kept = kept.filter((other) => other !== item);
  };
  givenAnswers({ ...all, people: all.people * all.waves, waves: 1 }, 0).forEach((given, item) => {
    const reason = nearlyConstant(given, all.waves);
    if (reason && kept.length > 2) drop(item, reason);
  });
  while (kept.length > 2) {
    const found = findComposite(
      selectItems(all, kept),
      kept.map((item) => items[item]),
    );
    if (!found) break;
    const parts = quoteSome(found.parts.map((part) => items[kept[part]].name));
    drop(kept[found.item], `it is nearly a sum or mean of ${parts}, and would turn their couplings negative.`);
  }
  if (droppedItems.length === 0) return { panel, droppedItems };
  const aimedAt = items.findIndex(({ name }, item) => name === target?.name && !kept.includes(item));
  const parts = {
    ...panel,
    items: kept.map((item) => items[item]),
    target: target && aimedAt >= 0 ? { ...target, answers: selectItems(all, [aimedAt]).values } : target,
  };
  return { panel: createPanel(parts, selectItems(all, kept).values), droppedItems };
}
