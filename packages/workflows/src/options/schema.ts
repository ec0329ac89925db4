// This folder imports no code from elsewhere, so that `--help` and a browser can load it.
import type { MessageParts } from '@beliefspace/core';
import type { Study } from '@beliefspace/data';

interface Wording {
  /** What a form calls it. */
  label: string;
  help: string;
  /** What the workflow does without it. It is shown to users, and not filled in. */
  default?: string | number | boolean;
  /** Its heading in the help. */
  group?: string;
  /** Its name on the command line, where that is not the key's. */
  flag?: string;
  /** Its name in the API, where that is not the key. */
  field?: string;
  required?: true;
  /** It names or spends something of this machine, so a server takes it from no request. */
  local?: true;
}

/** `min` and `max` are allowed; `above` and `below` are not. */
export interface Bounds {
  min?: number;
  max?: number;
  above?: number;
  below?: number;
}

type Kind =
  | { type: 'text' | 'boolean' | 'study' }
  /** Paths, for which the API takes an id, or the name of an allowed model. */
  | { type: 'file' | 'space' | 'network' | 'encoder' }
  | ({ type: 'integer' | 'number' } & Bounds)
  /** Its `localChoices` are to it what `local` options are to a workflow. */
  | { type: 'choice'; choices: readonly string[]; localChoices?: readonly string[] }
  /** Texts. The command line parts them at commas, unless they are `sentences`. */
  | { type: 'list'; sentences?: true }
  /** The bounds are those of an amount. */
  | ({ type: 'nudges' } & Bounds);

export type OptionSpec = Wording & Kind;

/** A workflow's options by their keys. Flags, the API's bodies, the page's fields and the workflow's checks come from it. */
export type OptionSchema = Readonly<Record<string, OptionSpec>>;

interface Values {
  integer: number;
  number: number;
  boolean: boolean;
  list: readonly string[];
  study: string | Study;
  nudges: readonly { item: string; amount?: number }[];
}

type ValueOf<Spec extends OptionSpec> = Spec extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Spec['type'] extends keyof Values
    ? Values[Spec['type']]
    : string;

export type OptionsOf<Schema extends OptionSchema> = {
  -readonly [Key in keyof Schema as Schema[Key] extends { required: true } ? Key : never]: ValueOf<Schema[Key]>;
} & {
  -readonly [Key in keyof Schema as Schema[Key] extends { required: true } ? never : Key]?: ValueOf<Schema[Key]>;
};

/** The options that a server takes from a request, by their fields. */
export type RemoteOptions<Schema extends OptionSchema> = OptionsOf<{
  [Key in keyof Schema as Schema[Key] extends { local: true }
    ? never
    : Schema[Key] extends { field: infer Field extends string }
      ? Field
      : Key]: Schema[Key];
}>;

export function inGroup<const Schema extends OptionSchema>(group: string, schema: Schema): Schema {
  return Object.fromEntries(Object.entries(schema).map(([key, spec]) => [key, { ...spec, group }])) as Schema;
}

/** Such as `above 0 and at most 0.1`. */
export function boundsText({ min, max, above, below }: Bounds): string {
  if (min !== undefined && max !== undefined) return `from ${min} to ${max}`;
  const bounds = Object.entries({ 'at least': min, above, 'at most': max, below });
  return bounds.flatMap(([words, bound]) => (bound === undefined ? [] : `${words} ${bound}`)).join(' and ');
}

/** `--learning-rate` for `learningRate`. */
export const flagOf = (key: string, schema: OptionSchema = {}): string =>
  `--${schema[key]?.flag ?? key.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** A message as the command line words it. */
export function asFlags(parts: MessageParts, schema?: OptionSchema): string {
  return parts
    .map((part) => (typeof part === 'string' ? part : `${flagOf(part.option, schema)} ${part.value ?? ''}`.trim()))
    .join('');
}
