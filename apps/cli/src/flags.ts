import { boundsText, flagOf, type OptionSchema, type OptionSpec } from '@beliefspace/workflows/options';
import { Option } from 'commander';

const PLACEHOLDERS: Record<Exclude<OptionSpec['type'], 'boolean'>, string> = {
  text: 'text',
  integer: 'n',
  number: 'x',
  choice: 'name',
  list: 'list',
  file: 'file',
  study: 'file',
  space: 'dir',
  network: 'dir',
  encoder: 'id-or-folder',
  nudges: 'item[=amount]',
};

/** The workflow refuses what is no number. */
const number = (text: string): number => (text.trim() ? Number(text) : Number.NaN);

function parse(spec: OptionSpec, text: string, earlier: unknown[] = []): unknown {
  if (spec.type === 'integer' || spec.type === 'number') return number(text);
  if (spec.type === 'list') return [...earlier, ...(spec.sentences ? [text] : text.split(','))];
  if (spec.type !== 'nudges') return text;
  const [, item = text, amount] = /^(.+)=([^=]*\d)$/s.exec(text) ?? [];
  return [...earlier, { item, amount: amount === undefined ? undefined : number(amount) }];
}

function helpOf(spec: OptionSpec): string {
  const notes = [
    (spec.type === 'integer' || spec.type === 'number') && boundsText(spec),
    spec.type === 'choice' && spec.choices.join(', '),
    (spec.type === 'nudges' || (spec.type === 'list' && spec.sentences)) && 'repeat it for more',
    spec.default !== undefined && `default: ${spec.default}`,
  ].filter(Boolean);
  return notes.length > 0 ? `${spec.help} (${notes.join('; ')})` : spec.help;
}

export function flagFor(key: string, schema: OptionSchema): Option {
  const [spec, flag] = [schema[key], flagOf(key, schema)];
  const option =
    spec.type !== 'boolean'
      ? new Option(`${flag} <${key === 'out' ? 'path' : PLACEHOLDERS[spec.type]}>`, helpOf(spec))
      : spec.default === true
        ? new Option(flag.replace('--', '--no-'), `do not ${spec.help}`)
        : new Option(flag, spec.help);
  if (option.required) option.argParser((text, earlier?: unknown) => parse(spec, text, earlier as unknown[]));
  return option.makeOptionMandatory(spec.required === true).helpGroup(`${spec.group ?? 'Options'}:`);
}
