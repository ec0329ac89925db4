import type { JobKind } from '@beliefspace/jobs';
import type { ComponentChildren, ComponentProps, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { JobView as Job } from '../../schemas/jobs.js';
import { call } from '../kit/client.js';
import { Fields, fieldsOf, type Values } from '../kit/fields.js';
import { useAction } from '../kit/hooks.js';
import { Button, Fault, Form, More } from '../kit/parts.js';
import { isActive, jobsOn, server } from '../kit/server.js';
import { isKept, KINDS } from './kinds.js';

export const startJob = (request: object): Promise<Job> => call('POST', '/jobs', request);

interface Props {
  kind: JobKind;
  on: [field: 'dataset' | 'space' | 'network', id: string];
  label: string;
  primary?: boolean;
  off?: boolean;
  /** Fields that stand in view, and those that are not offered. The rest are folded away. */
  shown?: string[];
  hidden?: string[];
  choices?: (values: Values) => ComponentProps<typeof Fields>['choices'];
  /** Draws the fields that need more than their type tells. */
  children?: (values: Values, onChange: (values: Values) => void) => ComponentChildren;
  onStarted?: (job: Job) => Promise<unknown>;
}

/** A form for a job, from its workflow's schema. It begins with the choices of the last such job. */
export function Start({
  kind,
  on,
  label,
  primary,
  off,
  shown = [],
  hidden = [],
  choices,
  children,
  onStarted,
}: Props): VNode {
  const { schema: all } = KINDS[kind];
  const schema = fieldsOf(all, (field, { type }) => {
    // A job that reads a file of its own asks how.
    const isOffered = (!isKept(field) || 'dataset' in all) && field !== 'source' && !hidden.includes(field);
    return isOffered && (type !== 'encoder' || server.models.length > 1);
  });
  const jobs = jobsOn(...on, kind);
  const own = (request: Values = {}): Values =>
    Object.fromEntries(Object.keys(schema).map((field) => [field, request[field]]));
  const [edited, setEdited] = useState<Values>();
  const values = own(edited ?? (kind === 'update' ? {} : jobs[0]?.request));
  // Ticks of choices that are no longer offered must not stay on unseen.
  for (const [field, offered] of Object.entries(choices?.(values) ?? {})) {
    const ticks = values[field];
    if (Array.isArray(ticks) && ticks.some((tick) => !offered?.includes(tick))) values[field] = undefined;
  }
  const isUnderWay = jobs.some((job) => isActive(job) && JSON.stringify(own(job.request)) === JSON.stringify(values));
  const { run, isBusy, failure } = useAction();
  async function start(): Promise<void> {
    const lacking = Object.keys(schema).find((field) => schema[field].required && !values[field]);
    if (lacking) throw new Error(`Add a file under “${schema[lacking].label}” first.`);
    const job = await startJob({ ...values, kind, [on[0]]: on[1] });
    await onStarted?.(job);
  }
  const fields = (isShown: boolean): VNode => (
    <Fields
      schema={fieldsOf(schema, (field, { type }) => type !== 'nudges' && shown.includes(field) === isShown)}
      values={values}
      choices={choices?.(values)}
      parent={on[1]}
      onChange={setEdited}
    />
  );
  return (
    <Form onSubmit={() => run(start)}>
      {children?.(values, setEdited)}
      {fields(true)}
      <div class="start">
        <Button primary={primary} off={off || isBusy || isUnderWay}>
          {label}
        </Button>
        <More label="Options">{fields(false)}</More>
      </div>
      <Fault of={failure} schema={all} />
    </Form>
  );
}
