// These functions run in the browser.

/** Labels that overlap or are cut off, text too small to read, untitled axes, and a page wider than the screen. */
export function layoutFaults(): string[] {
  const faults = document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
  for (const svg of document.querySelectorAll('svg[role=img]')) {
    const frame = svg.getBoundingClientRect();
    if (!frame.width) continue;
    const fault = (what) => faults.push(`${svg.closest('figure').id}: ${what}`);
    if ((12 * frame.width) / svg.viewBox.baseVal.width < 10.5) fault('small text');
    for (const axis of ['x', 'y']) {
      const numeric = svg.querySelector(`[aria-label="${axis}-axis tick"]`) && !svg.querySelector('[aria-label=cell]');
      if (numeric && !svg.querySelector(`[aria-label="${axis}-axis label"]`)) fault(`untitled ${axis} axis`);
    }
    const named = svg.querySelector('[aria-label=frame]') && svg.querySelector('[aria-label=text]');
    const promised = svg.closest('figure').textContent.match(/The first (\d+) points/)?.[1];
    const dots = promised ?? svg.querySelectorAll('[aria-label=dot] circle').length;
    if (named && named.querySelectorAll('text').length < dots) fault('a point has no name');
    const labels = [...svg.querySelectorAll('text')].map((text) => [text.textContent, text.getBoundingClientRect()]);
    labels.forEach(([text, a], i) => {
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 2 || a.bottom > frame.bottom + 2)
        fault(`"${text}" is cut off`);
      // A text's box includes blank space above and below its letters, and its halo.
      for (const [other, b] of labels.slice(0, i)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 2 && down > 3) fault(`"${text}" overlaps "${other}"`);
      }
    });
  }
  return faults;
}

/** For each figure: its dots and bar ends, read off its axes as a reader would, under the axes' titles. */
export function plottedValues() {
  return [...document.querySelectorAll('figure')].map((figure) => {
    const svg = figure.querySelector('svg');
    const axes = ['x', 'y'].flatMap((axis) => {
      const ticks = [...svg.querySelectorAll(`[aria-label="${axis}-axis tick label"] text`)].map((tick) => ({
        at: tick.transform.baseVal[0].matrix[axis === 'x' ? 'e' : 'f'],
        value: Number(tick.textContent.replace('−', '-').replaceAll(',', '')),
      }));
      const title = svg.querySelector(`[aria-label="${axis}-axis label"]`)?.textContent;
      if (!title || ticks.length < 2 || ticks.some(({ value }) => Number.isNaN(value))) return [];
      const [first, last] = [ticks[0], ticks.at(-1)];
      const doubling = ticks.length > 2 && first.value > 0 && ticks.every((t, i) => t.value === first.value * 2 ** i);
      const [to, from] = doubling ? [Math.log, Math.exp] : [Number, Number];
      const read = (at) =>
        from(to(first.value) + ((at - first.at) * (to(last.value) - to(first.value))) / (last.at - first.at));
      return { axis, title, read };
    });
    const reading = (places) =>
      axes.flatMap(({ axis, title, read }) => {
        const pixels = places[axis];
        if (!pixels) return [];
        return { title, values: pixels.map(read), tolerance: Math.abs(read(pixels[0] + 0.1) - read(pixels[0])) };
      });
    const number = (node, name) => Number(node.getAttribute(name));
    const dots = [...svg.querySelectorAll('[aria-label=dot] circle')].map((dot) =>
      reading({ x: [number(dot, 'cx')], y: [number(dot, 'cy')] }),
    );
    const rects = axes.length === 1 ? [...(svg.querySelector('[aria-label=rect]')?.children ?? [])] : [];
    const bars = rects.map((bar) => reading({ x: [number(bar, 'x'), number(bar, 'x') + number(bar, 'width')] }));
    return { name: figure.id, dots, bars };
  });
}

/** The text of each numbered table's cells, with its header as the first row. */
export function shownTables() {
  return [...document.querySelectorAll('div[id].wide')].map((block) => ({
    name: block.id,
    rows: [...block.querySelectorAll('tr')].map((row) => [...row.cells].map((cell) => cell.textContent)),
  }));
}

export const isWellFormed = (svgs: string[]): boolean[] =>
  svgs.map((svg) => !new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('parsererror'));
