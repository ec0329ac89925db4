export interface TableOptions {
  /** Of text, SPSS and Stata files, as a WHATWG label such as `windows-1252`. Default: what the file declares, or UTF-8. */
  encoding?: string;
  /** The name of the sheet of an xlsx workbook. Default: the only sheet that holds the wanted table. */
  sheet?: string;
  /** The wanted columns, each with its accepted names. They tell the header from title rows. None is required. */
  expect?: readonly (readonly string[])[];
  signal?: AbortSignal;
}

/** How to read a file, for the readers that look for their own columns. */
export type FileOptions = Omit<TableOptions, 'expect'>;

export interface Column {
  /** Blank for a column without a name. */
  name: string;
  /** The question's wording, from a variable label or Qualtrics's second header row. */
  label?: string;
  /** The question that it shares with the other rows of a grid. */
  stem?: string;
  /** It holds what a survey platform records about a response, such as a click's time, and no answer. */
  isRecord?: boolean;
  /** The user said to read the table as if it were not there, so it is found under no name. */
  isIgnored?: boolean;
  /** SPSS's or Stata's value labels, by the code as it stands in the cells: `'5'` to `'Strongly agree'`. */
  valueLabels?: ReadonlyMap<string, string>;
  /** Whether SPSS declares this cell's value as missing. Such cells keep their code. */
  isMissing?: (cell: string) => boolean;
}

export interface TableHead {
  path: string;
  columns: readonly Column[];
  /** The cells are separated by semicolons, so that `1,234` is a fraction. `parseNumber` takes it. */
  decimalComma: boolean;
  /** Rows without an id are numbered from 0, as the file's pandas index has it. */
  countsFromZero?: boolean;
}

/** Some consecutive rows. Every cell is text: an empty one is `''`, and a date is in ISO 8601. */
export interface Rows {
  cells: string[][];
  /** Each row's number as a spreadsheet would show it, or its position in a format without a header row. */
  numbers: number[];
}

/** A table whose rows have yet to be read. They are trimmed, at least as long as the header, and none is blank. */
export interface TableStream extends TableHead {
  rows: AsyncIterable<Rows>;
  /** The first rows, to look at beforehand. `rows` gives them too. */
  sample: readonly string[][];
  /** How many of Qualtrics's previews, tests and spam `rows` has left out so far. */
  readonly testResponses: number;
  /** Of a CSV file in UTF-8 from which only blank rows and headers are left out: what it takes to scan its bytes. */
  plain?: { separator: string; firstRow: number; signal?: AbortSignal };
}

export interface TextColumn extends Column {
  /** One trimmed text per row. */
  cells: string[];
}

/** A whole table in memory, by column. */
export interface TextTable extends TableHead {
  columns: readonly TextColumn[];
  /** Each row's number in the file, for messages. Its length is the number of rows. */
  rowNumbers: readonly number[];
  /** How many of Qualtrics's previews, tests and spam were left out. */
  testResponses: number;
}

/** What a format's reader yields. Formats with a schema give `columns`; in the others, the header is among the rows. */
export interface SourceRows extends Rows {
  columns?: Column[];
  separator?: string;
  countsFromZero?: boolean;
}

export type TableSource = (path: string, options: TableOptions) => AsyncGenerator<SourceRows>;
