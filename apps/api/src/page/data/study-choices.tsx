import type { Study } from '@beliefspace/data';
import type { OptionSchema } from '@beliefspace/workflows/options';
import type { VNode } from 'preact';
import { Field, Fields, fieldsOf, type Values } from '../kit/fields.js';
import { FileButton } from '../kit/files.js';
import { useAction } from '../kit/hooks.js';
import { Button, download, Fault, More } from '../kit/parts.js';
import { Column, type StudyProps } from './column.js';
import { KEYS, type Key, keyColumn, readStudy, usedAs, withKey } from './study.js';

const INTERVENTION: OptionSchema = {
  before: { type: 'text', label: 'Wave before the message', help: '' },
  after: { type: 'text', label: 'Wave after the message', help: '' },
  control: { type: 'text', label: 'Control arm', help: '' },
};

const DESIGN: OptionSchema = {
  waves: { type: 'list', label: 'Waves', help: 'those to analyse, in their order', default: 'all' },
  missing: { type: 'list', label: 'Missing', help: 'codes that mean no answer in any column' },
  feltDissonance: {
    type: 'text',
    label: 'Felt dissonance',
    help: 'a formula of columns, such as mean(8 - at_ease, uneasy)',
  },
  target: { type: 'text', label: 'Target belief', help: 'the one that the others bear on' },
};

function Intervention({ columns, study, waves = [], onChange }: StudyProps & { waves?: string[] }): VNode | false {
  const arms = keyColumn(study, 'arm', columns);
  const { intervention } = study;
  function change(next: Values): void {
    const isCleared = intervention && (!next.before || !next.after);
    const { before = waves[0], after = waves.at(-1), control } = next;
    onChange({ ...study, intervention: isCleared ? undefined : ({ before, after, control } as Study['intervention']) });
  }
  return (
    (waves.length > 1 || intervention !== undefined) && (
      <Fields
        schema={fieldsOf(INTERVENTION, (field) => field !== 'control' || arms !== undefined)}
        values={{ ...intervention }}
        choices={{
          before: waves,
          after: waves,
          control: arms?.distinct === arms?.values.length ? arms?.values : undefined,
        }}
        onChange={change}
      />
    )
  );
}

/** A panel's study, as choices for each of its columns. */
export function StudyChoices(props: StudyProps & { name: string; waves?: string[]; isRefused: boolean }): VNode {
  const { name, columns, study, isGuessed, isRefused, onChange } = props;
  const { run, failure } = useAction();
  // A draft that was refused may suggest codes for no answer, or an order of waves.
  const mends = study.waves !== undefined || Object.values(study.items).some((item) => item.missing);
  const keys = (Object.keys(KEYS) as Key[]).map((key) => [key, keyColumn(study, key, columns)] as const);
  const others = columns.filter((column) => !keys.some(([, own]) => own === column));
  const file = (): Blob => new Blob([JSON.stringify(study, null, 2)]);
  return (
    <>
      <h3>The study</h3>
      <p class="quiet">
        Say what each column is. Give each belief (item) the range of its scale. Reverse those that are worded the other
        way round. Every change is saved.
      </p>
      {isGuessed && isRefused && mends && (
        <Button primary onPress={() => onChange(study)}>
          Accept the suggestions below
        </Button>
      )}
      <div class="fields">
        {keys.map(([key, own]) => (
          <Field
            key={key}
            spec={{ label: `${KEYS[key]} column` }}
            value={own?.name ?? study[key]}
            choices={columns
              .filter((column) => column === own || (others.includes(column) && usedAs(study, column) === 'other'))
              .map((column) => column.name)}
            onChange={(chosen) => onChange(withKey(study, key, chosen))}
          />
        ))}
      </div>
      <Intervention {...props} />
      {others.map((column) => (
        <Column key={column.name} {...props} column={column} />
      ))}
      <More label="More about the study" open={study.waves !== undefined}>
        <Fields
          schema={fieldsOf(DESIGN, (field) => field !== 'target' || typeof study.target !== 'object')}
          values={{ ...study }}
          choices={{ target: Object.keys(study.items) }}
          onChange={(next) => onChange(next as unknown as Study)}
        />
        <div class="row">
          <FileButton label="Load a study file" onFiles={([own]) => run(async () => onChange(await readStudy(own)))} />
          <Button onPress={() => download(`${name.replace(/\.\w+$/, '')}.study.json`, file())}>
            Save as a study file
          </Button>
          <Button off={isGuessed} onPress={() => confirm('Drop your choices for the columns?') && onChange()}>
            Start again
          </Button>
        </div>
        <Fault of={failure} />
      </More>
    </>
  );
}
