import { columnKey } from './columns.js';
import type { Column } from './table.js';

const importId = (cell = ''): string | undefined => /^\{["']ImportId["']: ?["']([^"']*)/.exec(cell)?.[1];

/** What Qualtrics adds to a question's name or import id for timings, display order and typed text. */
const RECORD_SUFFIX =
  /_(First.?Click|Last.?Click|Page.?Submit|Click.?Count|(FIRST|LAST)_CLICK|PAGE_SUBMIT|CLICK_COUNT|DO(_.*)?|TEXT)$/;

/** Its own columns, as `columnKey` spells them. */
const RECORDS = new RegExp(
  '^((start|end|recorded)date|status|progress|finished|duration.*|ipaddress|distributionchannel|userlanguage|' +
    'location(latitude|longitude|accuracy)|q(recaptcha|relevantid|ballotbox|duplicate|totalduration).*|sc\\d+|fl\\d+do.*)$',
);

/**
 * Qualtrics puts each question's wording below its name, and in CSV a row of import ids below that. Gives the columns,
 * and how many of the two rows are header.
 */
export function qualtricsHeader(
  names: readonly string[],
  labels: readonly string[] = [],
  below: readonly string[] = [],
): [Column[], number] {
  const keys = names.map(columnKey);
  const ids = below.map((cell) => importId(cell));
  const isLegacy = names[0] === 'V1' && columnKey(labels[0] ?? '') === 'responseid';
  const hasLabels =
    isLegacy || (keys.includes('responseid') && /^\D{4,}$/.test(labels[keys.indexOf('startdate')] ?? ''));
  const extra = ids.some(Boolean) ? 2 : Number(hasLabels);
  const hasQuestionIds = ids.some((id) => id?.includes('QID'));
  const columns = names.map((name, column): Column => {
    const [label, id = ''] = [labels[column], ids[column]];
    if (!extra || !label) return { name };
    // The legacy export calls its own columns V1, V2, ... and gives their names in the second row.
    if (names[0] === 'V1' && /^V\d+$/.test(name)) return { name: label };
    const isRecord = hasQuestionIds && id !== '' && (!id.includes('QID') || RECORD_SUFFIX.test(id));
    return { name, label, ...(isRecord && { isRecord }) };
  });
  return [columns, extra];
}

function position(columns: readonly Column[], key: string): number {
  return columns.findIndex(({ name }) => columnKey(name) === key);
}

const isQualtrics = (columns: readonly Column[]): boolean =>
  position(columns, 'responseid') >= 0 || columns.some(({ isRecord }) => isRecord);

/** Marks records by their names, since workbooks and SPSS files have no import ids. */
export function markRecords(columns: readonly Column[]): readonly Column[] {
  if (!isQualtrics(columns)) return columns;
  return columns.map((column) =>
    RECORD_SUFFIX.test(column.name) || RECORDS.test(columnKey(column.name)) ? { ...column, isRecord: true } : column,
  );
}

/** A numeric status is a sum of flags, among them 1 for a preview, 2 for a test and 8 for spam. */
const TEST_FLAGS = 1 | 2 | 8;

/** Whether a row is a preview, a generated test or spam. The status is worded in the account's language, the channel never. */
export function testResponseTest(columns: readonly Column[]): ((row: readonly string[]) => boolean) | undefined {
  const [status, channel, start] = ['status', 'distributionchannel', 'startdate'].map((key) => position(columns, key));
  if (channel < 0 && (start < 0 || !isQualtrics(columns))) return undefined;
  return (row) =>
    (Number(row[status]) & TEST_FLAGS) > 0 ||
    /preview|survey test|spam/i.test(row[status] ?? '') ||
    /^(preview|test)$/i.test(row[channel] ?? '');
}
