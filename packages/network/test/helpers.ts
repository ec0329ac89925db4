import { createPanel, panelAnswers } from '@beliefspace/core';
import { estimateNetwork } from '../src/index.js';

export const analyse = (panel, options = {}) => estimateNetwork(panel, { resamples: 0, ...options });

/** The panel with each answer replaced by `change(answer, {person, wave, item, sheet})`. */
export function edit(panel, change) {
  const [waves, size] = [panel.waves.length, panel.items.length];
  const answers = panelAnswers(panel);
  const edited = answers.map((answer, at) => {
    const [row, item] = [Math.floor(at / size), at % size];
    return change(answer, {
      person: Math.floor(row / waves),
      wave: row % waves,
      item,
      sheet: answers.subarray(at - item, at - item + size),
    });
  });
  return createPanel(panel, edited);
}

export const largestGap = (a, b) => {
  const [x, y] = [a, b].map((values) => Array.from(values).flat(3));
  return x.length === y.length ? Math.max(...x.map((value, i) => Math.abs(value - y[i]))) : Infinity;
};
