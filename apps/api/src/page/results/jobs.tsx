import type { ComponentChildren, VNode } from 'preact';
import type { JobView as Job } from '../../schemas/jobs.js';
import { send } from '../kit/client.js';
import { fieldsOf, type Values } from '../kit/fields.js';
import { useAction, useAnswer } from '../kit/hooks.js';
import { Button, download, Fault, List, More } from '../kit/parts.js';
import { isActive, server } from '../kit/server.js';
import { asLabels, timeOf } from '../kit/words.js';
import { isKept, KINDS, remove } from './kinds.js';

const STATES = { queued: 'waiting', running: 'running', succeeded: 'done', failed: 'failed', cancelled: 'cancelled' };

/** The choices that tell one job from the next, in the words of their fields. */
function choicesOf({ request }: Job): string[] {
  return Object.entries(KINDS[request.kind].schema).flatMap(([key, { field = key, label, type }]) => {
    const value = (request as Record<string, unknown>)[field];
    if (value === undefined || type === 'nudges' || field === 'source') return [];
    if (type === 'study' || type === 'space')
      return type === 'study' ? 'your choices of columns' : 'with a belief space';
    if (type === 'boolean') return `${label}: ${value ? 'yes' : 'no'}`;
    return `${label}: ${type === 'file' ? server.datasets.find(({ id }) => id === value)?.name : [value].flat().join(', ')}`;
  });
}

function isOutdated({ request }: Job): boolean {
  const given: Values = request;
  const kept: Values | undefined = server.datasets.find(({ id }) => id === given.dataset)?.options;
  const { schema } = KINDS[request.kind];
  const differs = (field: string): boolean => JSON.stringify(given[field]) !== JSON.stringify(kept?.[field]);
  return kept !== undefined && !schema.dataset && Object.keys(fieldsOf(schema, isKept)).some(differs);
}

function Row({ job, children }: { job: Job; children?: ComponentChildren }): VNode {
  const { id, request, state, progress, report, error } = job;
  const { name, schema } = KINDS[request.kind];
  const { run, failure } = useAction();
  const isUnknown = isActive(job) && server.status !== 'up';
  const files = request.kind === 'train' || request.kind === 'update' ? [] : job.files;
  const save = (file: string): VNode => (
    <Button
      key={file}
      onPress={() =>
        run(async () =>
          download(
            file.replace(/.*\//, ''),
            await (await send('GET', `/jobs/${id}/files/${encodeURIComponent(file)}`)).blob(),
          ),
        )
      }
    >
      {files.length > 1 ? file : `Download ${file}`}
    </Button>
  );
  const end = (): Promise<unknown> =>
    isActive(job) ? send('POST', `/jobs/${id}/cancel`) : remove('jobs', id, `“${name}” of ${timeOf(job.created)}`);
  return (
    <article aria-label={name}>
      <div class="row">
        <div class="grow">
          <b>{name}</b>, <span role="status">{isUnknown ? 'state unknown' : STATES[state]}</span>
          <small>{[timeOf(job.created), ...choicesOf(job)].join('; ')}</small>
        </div>
        {report && (
          <a class="button primary" href={report} target="_blank" rel="noreferrer">
            Open the report
          </a>
        )}
        {files.length === 1 && save(files[0])}
        <Button onPress={() => run(end)}>{isActive(job) ? 'Cancel' : 'Delete'}</Button>
      </div>
      {state === 'running' && !isUnknown && (
        <label>
          {progress?.stage ?? 'Starting'}
          <progress value={progress?.total ? progress.done / progress.total : 0} />
        </label>
      )}
      <Fault of={failure ?? (error && { parts: error.parts ?? [error.detail] })} schema={schema} />
      {isOutdated(job) && <p class="quiet">The data set's choices have changed since this was started.</p>}
      {job.warningParts.length > 0 && (
        <More label="Notes on this result" open>
          <List lines={job.warningParts.map((parts) => asLabels(parts, schema))} />
        </More>
      )}
      {files.length > 1 && (
        <More label="Download the report, figures and tables">
          <div class="files">{files.map(save)}</div>
        </More>
      )}
      {children}
    </article>
  );
}

interface Props<Result> {
  jobs: Job[];
  /** Shows what a job has found. */
  children?: (result: Result, job: Job) => ComponentChildren;
}

function Found<Result>({ jobs: [job], children }: Props<Result>): ComponentChildren {
  const { value, failure } = useAnswer<Result>(`/jobs/${job.id}/result`);
  return value ? children?.(value, job) : <Fault of={failure} />;
}

/** The newest job that has succeeded and any after it. Older ones are folded away. */
export function Jobs<Result>({ jobs, children }: Props<Result>): VNode {
  const shown = jobs.findIndex(({ state }) => state === 'succeeded') + 1 || jobs.length;
  const [newer, older] = [
    jobs.filter((job, at) => at < shown || isActive(job)),
    jobs.filter((job, at) => at >= shown && !isActive(job)),
  ];
  const row = (job: Job): VNode => (
    <Row key={job.id} job={job}>
      {children && job.state === 'succeeded' && <Found jobs={[job]}>{children}</Found>}
    </Row>
  );
  return (
    <>
      {newer.map(row)}
      {older.length > 0 && <More label={`${older.length} earlier`}>{older.map(row)}</More>}
    </>
  );
}
