import { type Panel, panelAnswers } from '@beliefspace/core';
import { type Study, toCsv } from '@beliefspace/data';

/** A simulated panel as the table that a researcher would have, with further columns by person and wave. */
export function panelCsv(
  panel: Panel,
  extra: Record<string, (person: number, wave: number) => string | number> = {},
): string {
  const { people, waves, items, arms } = panel;
  const answers = panelAnswers(panel);
  const rows = people.flatMap((id, person) =>
    waves.flatMap((label, wave) => {
      const recorded = items.map(({ range: [low, high] }, item) => {
        const answer = answers[(person * waves.length + wave) * items.length + item];
        return Number.isNaN(answer) ? null : Math.round(low + ((answer + 1) / 2) * (high - low));
      });
      if (recorded.every((answer) => answer === null)) return [];
      return [
        [id, label, arms?.[person] ?? null, ...recorded, ...Object.values(extra).map((value) => value(person, wave))],
      ];
    }),
  );
  return toCsv(['id', 'wave', 'arm', ...items.map(({ name }) => name), ...Object.keys(extra)], rows);
}

export function studyOf({ waves, items, intervention }: Panel): Study {
  return {
    person: 'id',
    wave: 'wave',
    arm: 'arm',
    intervention: intervention && {
      ...intervention,
      before: waves[intervention.before],
      after: waves[intervention.after],
    },
    items: Object.fromEntries(items.map(({ name, range, kind }) => [name, { range, kind: kind ?? undefined }])),
  };
}
