import { inGroup, type OptionSchema, type OptionSpec } from './schema.js';

export const seed = {
  type: 'integer',
  label: 'Seed',
  help: 'fixes all randomness',
  min: 0,
  max: 2 ** 31 - 1,
  default: 1,
} as const satisfies OptionSpec;

export const threads = {
  type: 'integer',
  label: 'Threads',
  help: 'for the encoder',
  min: 1,
  default: 'one per core',
  local: true,
} as const satisfies OptionSpec;

export const title = { type: 'text', label: 'Title', help: "the report's heading" } as const satisfies OptionSpec;

export const source = {
  type: 'text',
  label: 'Name of the data',
  help: 'what the report calls the data',
  default: 'the name of the file or folder',
} as const satisfies OptionSpec;

export const groups = {
  type: 'file',
  label: "People's groups",
  help: "people's groups, such as their party: a table of person,attribute,group, or with one column per attribute",
  default: 'those that came with the votes',
} as const satisfies OptionSpec;

export const out = (help: string) => ({ type: 'text', label: 'Output', help, local: true }) as const;

export const overwrite = {
  type: 'boolean',
  label: 'Overwrite',
  help: 'replace an earlier result',
  local: true,
} as const satisfies OptionSpec;

export const fileOptions = inGroup('Reading', {
  encoding: { type: 'text', label: 'Encoding', help: 'of text files, such as windows-1252', default: 'utf-8' },
  sheet: { type: 'text', label: 'Sheet', help: 'the sheet of an xlsx workbook' },
});

export const languageModelOptions = inGroup('Language model (optional)', {
  llmUrl: {
    type: 'text',
    label: 'Endpoint',
    help: 'an OpenAI-compatible endpoint, such as http://127.0.0.1:8080/v1; without it nothing is sent anywhere',
    local: true,
  },
  llmModel: { type: 'text', label: 'Language model', help: 'the model at that endpoint', local: true },
  llmKeyEnv: { type: 'text', label: 'Key variable', help: 'the environment variable with its key', local: true },
  llmCache: {
    type: 'text',
    label: 'Cache',
    help: 'the folder where replies are kept',
    default: '~/.cache/beliefspace/replies',
    local: true,
  },
  llmConcurrency: { type: 'integer', label: 'Requests', help: 'requests at a time', min: 1, default: 4, local: true },
});

export const votesOptions = {
  ...fileOptions,
  ...inGroup('Reading', {
    personColumn: {
      type: 'text',
      label: 'Person column',
      help: "the column of people's ids; xid for Polis's external ids",
    },
    statementColumn: { type: 'text', label: 'Statement column', help: "the column of statements' texts" },
    voteColumn: { type: 'text', label: 'Vote column', help: 'the column of votes' },
    timeColumn: { type: 'text', label: 'Time column', help: 'the column that orders revotes' },
    ignoreColumns: {
      type: 'list',
      label: 'Columns to ignore',
      help: 'columns to read as if they were not there; * stands for any characters',
    },
    agree: { type: 'list', label: 'Values for agree', help: 'the values that mean agree, such as 4,5' },
    disagree: { type: 'list', label: 'Values for disagree', help: 'the values that mean disagree' },
    pass: { type: 'list', label: 'Values for pass', help: 'the values that mean neither' },
    metaStatements: {
      type: 'list',
      label: 'Statements about the voter',
      help: 'statements about the voter, which become groups: each a text, with * for any characters, or a comment-id',
      default: 'those that Polis marks is-meta',
      sentences: true,
    },
    ignoreStatements: {
      type: 'list',
      label: 'Statements to ignore',
      help: 'statements to leave out, named in the same way',
      sentences: true,
    },
    titleFilter: {
      type: 'choice',
      label: 'Title filter',
      help: 'drops titles that state no belief',
      choices: ['rules', 'model', 'none'],
      localChoices: ['model'],
      default: 'rules for debates.json, else none',
    },
  }),
  ...languageModelOptions,
} as const satisfies OptionSchema;

export const panelOptions = {
  as: {
    type: 'choice',
    label: 'It holds',
    help: 'what the file holds',
    choices: ['votes', 'panel'],
    default: 'told from the file',
  },
  study: {
    type: 'study',
    label: 'Study',
    help: "JSON that gives a panel's items with their ranges, the arms and more",
    default: 'a draft, as check prints it',
  },
  items: {
    type: 'list',
    label: 'Items',
    help: 'the columns that are beliefs, such as A,B,nat*',
    default: 'those on an answer scale',
  },
  weight: { type: 'text', label: 'Weight', help: 'the column of survey weights' },
} as const satisfies OptionSchema;
