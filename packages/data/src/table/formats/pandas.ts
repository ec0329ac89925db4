import type { Column, SourceRows } from '../table.js';
import { inBatches } from './batches.js';

/** An index that pandas stores as three numbers, and not as a column. */
interface RangeIndex {
  name: string | null;
  start: number;
  step: number;
}

/** The columns of a Parquet or Arrow file, each a stored one by its position, or a range. */
export interface Frame {
  columns: Column[];
  sources: (number | RangeIndex)[];
  countsFromZero: boolean;
}

/** Puts the index of pandas first, as `to_csv` does. `metadata` is what pandas stored with the file, if it wrote it. */
export function pandasFrame(names: readonly string[], metadata = '{}'): Frame {
  const index: (string | RangeIndex)[] = JSON.parse(metadata).index_columns ?? [];
  const isDefault = (level: string | RangeIndex): boolean =>
    typeof level === 'object' && level.name === null && level.start === 0 && level.step === 1;
  const leading = index
    .filter((level) => !isDefault(level))
    .map((level) => (typeof level === 'string' ? names.indexOf(level) : level))
    .filter((source) => source !== -1);
  const sources = [...leading, ...[...names.keys()].filter((position) => !leading.includes(position))];
  const columns = sources.map((source) => {
    const name = typeof source === 'number' ? names[source] : String(source.name ?? '');
    return { name: name.replace(/^__index_level_\d+__$/, '').trim() };
  });
  return { columns, sources, countsFromZero: index.some(isDefault) };
}

/** The next `count` rows, from a reader for each stored column. The first is row number `first`. */
export function* frameBatches(
  { columns, sources, countsFromZero }: Frame,
  stored: readonly ((index: number) => string)[],
  count: number,
  first: number,
): Generator<SourceRows> {
  const readers = sources.map((source) =>
    typeof source === 'number'
      ? stored[source]
      : (index: number) => String(source.start + (first - 1 + index) * source.step),
  );
  for (const batch of inBatches(count, first, (index) => readers.map((read) => read(index)), columns))
    yield { ...batch, countsFromZero };
}
