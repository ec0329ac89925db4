import { boundsText, type OptionSchema, type OptionSpec } from '@beliefspace/workflows/options';
import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { FileButton, upload } from './files.js';
import { useAction } from './hooks.js';
import { Fault } from './parts.js';
import { jobsOn, server } from './server.js';
import { timeOf } from './words.js';

export type Values = Record<string, unknown>;

type Choice = string | [value: string, label: string];

interface Props {
  spec: Pick<OptionSpec, 'label'> & Partial<OptionSpec>;
  value: unknown;
  /** Undefined where the field is empty. */
  onChange: (value: never) => void;
  /** What a text or a list may hold, where the data tells. */
  choices?: Choice[];
  /** What a file that is added here belongs to. */
  parent?: string;
}

type Control = Omit<Props, 'onChange'> & { set: (value: unknown) => void; id: string };

const pairOf = (choice: Choice): [string, string] => (typeof choice === 'string' ? [choice, choice] : choice);

function choicesOf({ spec, choices, parent }: Props): Choice[] | undefined {
  if (choices) return choices;
  if (spec.type === 'choice') return spec.choices?.filter((choice) => !spec.localChoices?.includes(choice));
  if (spec.type === 'encoder') return server.models;
  if (spec.type === 'file')
    return server.datasets.filter((own) => own.parent === parent).map((own) => [own.id, own.name]);
  if (spec.type !== 'space') return undefined;
  const trained = jobsOn('dataset', parent as string, 'train').filter(({ state }) => state === 'succeeded');
  return trained.map(({ id, created }) => [id, `Trained ${timeOf(created)}`]);
}

function Select({ spec, value = '', set, choices = [], id }: Control): VNode {
  const pairs = choices.map(pairOf);
  if (value !== '' && !pairs.some(([own]) => own === String(value))) pairs.push(pairOf(String(value)));
  const usual = spec.type === 'encoder' ? server.models[0] : spec.default;
  return (
    <select
      id={id}
      aria-describedby={spec.help && `${id}-help`}
      value={String(value)}
      onChange={(event) => set(event.currentTarget.value || undefined)}
    >
      {!(spec.required && value) && <option value="">{usual === undefined ? '–' : `Default: ${usual}`}</option>}
      {pairs.map(([own, label]) => (
        <option key={own} value={own}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** What is typed counts once the field is left, or at Enter. */
function Typed({ spec, value, set, id }: Control): VNode {
  const [typed, setTyped] = useState<string>();
  const isNumber = spec.type === 'integer' || spec.type === 'number';
  const separator = spec.type !== 'list' ? undefined : spec.sentences ? '\n' : ',';
  function parse(text: string): unknown {
    if (!text) return undefined;
    if (separator) return text.split(separator).flatMap((part) => part.trim() || []);
    // What is no number stays as typed, for the server to refuse by name.
    return isNumber && Number.isFinite(Number(text)) ? Number(text) : text;
  }
  function commit(): void {
    if (typed !== undefined) set(parse(typed.trim()));
    setTyped(undefined);
  }
  const attributes = {
    id,
    'aria-describedby': spec.help && `${id}-help`,
    value: typed ?? [value ?? []].flat().join(separator === ',' ? ', ' : '\n'),
    placeholder: String(spec.default ?? ''),
    onInput: ({ target }: Event) => setTyped((target as HTMLInputElement).value),
    onBlur: commit,
  };
  return separator === '\n' ? (
    <textarea rows={2} {...attributes} />
  ) : (
    <input {...attributes} onKeyDown={({ key }) => key === 'Enter' && commit()} />
  );
}

function Ticks({ spec, value, set, choices = [] }: Control): VNode {
  const ticked = (value ?? []) as string[];
  function toggle(own: string): void {
    const next = ticked.includes(own) ? ticked.filter((other) => other !== own) : [...ticked, own];
    set(next.length > 0 ? next : undefined);
  }
  return (
    <fieldset>
      <legend>{spec.label}</legend>
      {choices.map(pairOf).map(([own, label]) => (
        <label key={own} class="tick">
          <input type="checkbox" checked={ticked.includes(own)} onChange={() => toggle(own)} /> {label}
        </label>
      ))}
    </fieldset>
  );
}

function AddFile({ spec, set, parent }: Control): VNode {
  const { run, failure, isBusy } = useAction();
  const add = (files: File[]): unknown => run(async () => set((await upload(files, { parent })).id));
  return (
    <>
      <FileButton
        label={isBusy ? 'Uploading…' : `Add a file of ${spec.label.toLowerCase()}`}
        takes="files"
        onFiles={add}
      />
      <Fault of={failure} />
    </>
  );
}

function helpOf(spec: Props['spec']): string {
  const bounds = (spec.type === 'integer' || spec.type === 'number') && boundsText(spec);
  const parting = spec.type === 'list' && (spec.sentences ? 'one per line' : 'parted by commas');
  return [spec.help, bounds, parting].filter(Boolean).join('; ');
}

export function Field(props: Props): VNode {
  const { spec, value } = props;
  const control = { ...props, choices: choicesOf(props), set: props.onChange as Control['set'], id: useId() };
  const { id, set, choices } = control;
  const help = spec.help && <small id={`${id}-help`}>{choices ? spec.help : helpOf(spec)}</small>;
  if (spec.type === 'list' && choices) return <Ticks {...control} />;
  if (spec.type === 'boolean') {
    const usual = spec.default === true;
    const onChange = (): void => set((value ?? usual) === usual ? !usual : undefined);
    return (
      <div class="field">
        <label class="tick">
          <input type="checkbox" checked={Boolean(value ?? usual)} onChange={onChange} /> {spec.label}
        </label>
        {help}
      </div>
    );
  }
  return (
    <div class={spec.type === 'file' ? 'field file' : 'field'}>
      <label for={id}>{spec.label}</label>
      {choices ? <Select {...control} /> : <Typed {...control} />}
      {spec.type === 'file' && <AddFile {...control} />}
      {help}
    </div>
  );
}

interface FieldsProps extends Pick<Props, 'parent'> {
  schema: OptionSchema;
  values: Values;
  onChange: (values: Values) => void;
  choices?: Record<string, Choice[] | undefined>;
}

/** The options of a schema that a request may give, by their fields, and that `keep` keeps. */
export function fieldsOf(schema: OptionSchema, keep: (field: string, spec: OptionSpec) => boolean): OptionSchema {
  const specs = Object.entries(schema).map(([key, spec]) => [spec.field ?? key, spec] as const);
  return Object.fromEntries(specs.filter(([field, spec]) => !spec.local && keep(field, spec)));
}

export function Fields({ schema, values, onChange, choices, parent }: FieldsProps): VNode {
  return (
    <div class="fields">
      {Object.entries(schema).map(([field, spec]) => (
        <Field
          key={field}
          spec={spec}
          value={values[field]}
          choices={choices?.[field]}
          parent={parent}
          onChange={(value) => onChange({ ...values, [field]: value })}
        />
      ))}
    </div>
  );
}
