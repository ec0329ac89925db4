import type { ColumnDescription, Study, StudyItem } from '@beliefspace/data';

// The choices on the page are a study. Each edit keeps the fields that it does not concern.

/** What any number of columns may be. */
export const USES = { other: 'Not used', item: 'Belief (item)', covariate: 'Covariate', target: 'Target belief' };
export type Use = keyof typeof USES;

/** What one column each may be. */
export const KEYS = { person: 'Person', wave: 'Wave', arm: 'Arm', weight: 'Survey weight' };
export type Key = keyof typeof KEYS;

/** A study file may spell a name in any case, and with any spaces, hyphens and underscores. */
const plain = (name: unknown): string =>
  String(name)
    .toLowerCase()
    .replace(/[\s_-]/g, '');
const isFor =
  ({ name }: ColumnDescription) =>
  (other?: string): boolean =>
    other !== undefined && plain(other) === plain(name);

export async function readStudy(file: File): Promise<Study> {
  const study = await new Response(file).json().catch(() => undefined);
  if (study?.items instanceof Object) return study;
  throw new Error(`${file.name} is no study file, or it is damaged.`);
}

/** The person and the wave are found by their usual names where the study is silent. */
export function keyColumn(study: Study, key: Key, columns: ColumnDescription[]): ColumnDescription | undefined {
  if (study[key] !== undefined) return columns.find((column) => isFor(column)(study[key]));
  return key === 'person' || key === 'wave' ? columns.find(({ role }) => role === key) : undefined;
}

export function withKey(study: Study, key: Key, name?: string): Study {
  const next = { ...study, [key]: name };
  if (key === 'wave') return { ...next, waves: undefined, intervention: undefined };
  return key === 'arm' && study.intervention
    ? { ...next, intervention: { ...study.intervention, control: undefined } }
    : next;
}

/** The scale of a column that is a belief or the target. */
export function scaleOf({ items, target }: Study, column: ColumnDescription): StudyItem | undefined {
  const own = Object.keys(items).find(isFor(column));
  if (own !== undefined) return items[own];
  return typeof target === 'object' && isFor(column)(target?.name) ? target : undefined;
}

export function withScale(study: Study, column: ColumnDescription, scale: StudyItem): Study {
  const own = Object.keys(study.items).find(isFor(column));
  if (own === undefined) return { ...study, target: { ...scale, name: column.name } };
  return { ...study, items: { ...study.items, [own]: scale } };
}

export function usedAs(study: Study, column: ColumnDescription): Use {
  if (scaleOf(study, column)) return Object.keys(study.items).some(isFor(column)) ? 'item' : 'target';
  return [study.covariates ?? []].flat().some(isFor(column)) ? 'covariate' : 'other';
}

/** A new belief takes its place in the order of `columns`. */
export function withUse(study: Study, column: ColumnDescription, use: Use, columns: ColumnDescription[]): Study {
  const { name } = column;
  const { range = [1, 5], labels, missing, reversed }: Partial<StudyItem> = scaleOf(study, column) ?? column;
  const scale = { range, labels, missing, reversed };
  const isOwn = isFor(column);
  const items = Object.entries(study.items).filter(([other]) => !isOwn(other));
  const before = columns.slice(0, columns.indexOf(column)).filter((other) => usedAs(study, other) === 'item');
  if (use === 'item') items.splice(before.length, 0, [name, scale]);
  const covariates = [study.covariates ?? []].flat().filter((other) => !isOwn(other));
  if (use === 'covariate') covariates.push(name);
  const wasTarget = isOwn(typeof study.target === 'string' ? study.target : study.target?.name);
  return {
    ...study,
    items: Object.fromEntries(items),
    covariates: covariates.length > 0 ? covariates : undefined,
    target: use === 'target' ? { ...scale, name } : wasTarget ? undefined : study.target,
  };
}
