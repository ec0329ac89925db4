import type { Dataset, JobKind } from '@beliefspace/jobs';
import type { PanelCheck, VotesCheck } from '@beliefspace/workflows/check';
import { checkOptions, mapOptions } from '@beliefspace/workflows/options';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type Failure, send } from '../kit/client.js';
import { Field, Fields, fieldsOf, type Values } from '../kit/fields.js';
import { useAction, useLatest } from '../kit/hooks.js';
import { Button, Fault, List, More } from '../kit/parts.js';
import { jobsOn, refresh } from '../kit/server.js';
import { asLabels } from '../kit/words.js';
import { remove } from '../results/kinds.js';
import { Networks } from '../results/network.js';
import { VotesResults } from '../results/votes.js';
import { StudyChoices } from './study-choices.js';
import { Summary } from './summary.js';

const FOR_ANY_FILE = ['as', 'encoding', 'sheet'];
/** A study says these itself. They would overrule it. */
const IN_THE_STUDY = { items: undefined, weight: undefined, personColumn: undefined };

const VOTES_JOBS = ['groups', 'map', 'train', 'evaluate'] as const;

/** Shows each change at once, and saves the changes in turn. One that cannot be saved is taken back. */
function useOptions({ id, options: saved }: Dataset) {
  const [{ unsaved, failure }, setState] = useState<{ unsaved?: Values; failure?: Failure }>({});
  const turn = useRef<Promise<unknown>>(Promise.resolve());
  function save(options: Values): void {
    setState({ unsaved: options });
    const own = turn.current.then(async () => {
      const failure = await send('PATCH', `/datasets/${id}`, { options }).then(
        () => undefined,
        (error) => error,
      );
      await refresh();
      if (turn.current === own) setState({ failure });
    });
    turn.current = own;
  }
  return { options: (unsaved ?? saved) as Dataset['options'], isSaved: !unsaved, failure, save };
}

function Heading({ dataset: { id, name } }: { dataset: Dataset }): VNode {
  const { run, failure } = useAction();
  async function rename(): Promise<void> {
    const wanted = prompt('A name for this data set', name)?.trim();
    if (wanted) await send('PATCH', `/datasets/${id}`, { name: wanted });
  }
  async function leave(): Promise<void> {
    if (await remove('datasets', id, `“${name}”`)) location.hash = '';
  }
  return (
    <>
      <div class="row heading">
        <h2 class="grow">{name}</h2>
        <Button onPress={() => run(rename)}>Rename</Button>
        <Button onPress={() => run(leave)}>Delete the data set</Button>
      </div>
      <Fault of={failure} />
    </>
  );
}

/** A data set is read anew after every change, and nothing starts until the summary shows what would be analysed. */
export function DatasetView({ dataset }: { dataset: Dataset }): VNode {
  const { id } = dataset;
  const { options, isSaved, failure, save } = useOptions(dataset);
  const { groups, ...reading } = options;
  const check = useLatest<VotesCheck | PanelCheck>(isSaved ? `/datasets/${id}/check` : undefined, {}, reading);
  const { value: read, isCurrent } = check;
  // What was last known stays in view while a change is refused.
  const known = useRef<{ kind?: string; table?: Failure['draft']; waves?: string[] }>({}).current;
  if (read) Object.assign(known, { kind: read.kind, table: read.kind === 'panel' ? read : undefined });
  if (read?.kind === 'panel') known.waves = read.byWave.map(({ wave }) => wave);
  if (check.failure?.draft) Object.assign(known, { kind: 'panel', table: check.failure.draft });
  const table = options.as === 'votes' ? undefined : known.table;
  const named = check.failure?.parts.flatMap((part) => (typeof part === 'string' ? [] : part.option)) ?? [];
  const schema = fieldsOf(checkOptions, (field) => {
    const isAsked = field in options || FOR_ANY_FILE.includes(field) || named.includes(field);
    return field !== 'study' && (isAsked || (!table && field !== 'items' && field !== 'weight'));
  });
  const { kind } = known;
  const has = (own: JobKind): boolean => jobsOn('dataset', id, own).length > 0;
  const off = !isCurrent || !read;
  return (
    <>
      <section>
        <Heading dataset={dataset} />
        <div aria-live="polite" aria-busy={!isCurrent}>
          {read ? <Summary read={read} /> : <p>{check.failure ? 'It cannot be read yet.' : 'Reading…'}</p>}
        </div>
        {!table && <Fault of={failure ?? check.failure} />}
        <More
          label="Read the file differently"
          open={check.failure && (!table || named.some((field) => field in schema))}
        >
          <Fields
            schema={schema}
            values={options}
            onChange={(next) => save(next.as === 'votes' ? { ...next, study: undefined } : next)}
          />
        </More>
        {table && (
          <StudyChoices
            name={dataset.name}
            columns={table.columns}
            study={(options.study as typeof table.study | undefined) ?? table.study}
            isGuessed={!options.study}
            isRefused={check.failure !== undefined}
            waves={known.waves}
            onChange={(study) => save({ ...options, ...IN_THE_STUDY, study })}
          />
        )}
        {!table && kind === 'votes' && (
          <Field
            spec={mapOptions.groups}
            value={groups}
            parent={id}
            onChange={(own) => save({ ...options, groups: own })}
          />
        )}
        {/* Below the choices, so that these do not move under the pointer. */}
        {read?.kind === 'panel' && (
          <List heading="As it was read" lines={read.assumptions.map((line) => asLabels([line]))} />
        )}
        {table && (
          <div class="pinned">
            <Fault of={failure ?? check.failure} />
          </div>
        )}
      </section>
      {(kind === 'votes' || VOTES_JOBS.some(has)) && <VotesResults dataset={dataset} off={off || kind !== 'votes'} />}
      {(kind || has('network')) && <Networks id={id} off={off} columns={table?.columns} />}
    </>
  );
}
