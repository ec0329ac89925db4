import type { ColumnDescription } from '@beliefspace/data';
import type { NetworkResult, SimulationResult } from '@beliefspace/workflows/network';
import { simulateOptions } from '@beliefspace/workflows/options';
import type { VNode } from 'preact';
import { Field } from '../kit/fields.js';
import { useAnswer } from '../kit/hooks.js';
import { Fault, List, Table } from '../kit/parts.js';
import { jobsOn } from '../kit/server.js';
import { Jobs } from './jobs.js';
import { Start } from './start.js';

type Nudge = { item: string; amount?: number };

const signed = (amount: number): string => `${amount > 0 ? '+' : ''}${amount}`;

function Effects({ result: { ranking, scenario } }: { result: SimulationResult }): VNode {
  const table = (title: string, effects: typeof ranking): VNode => (
    <Table
      head={[title, 'Others move by', 'Energy changes by']}
      rows={effects.map(({ nudges, movement, energyChange }) => [
        nudges.map(({ item, amount }) => `${item} ${signed(amount)}`).join(', '),
        movement.toFixed(3),
        energyChange.toFixed(3),
      ])}
    />
  );
  return (
    <>
      {scenario && table('Your nudge', [scenario])}
      {table('Each belief nudged alone', ranking)}
      <p class="quiet">This is what the model implies. It is no forecast for a real message.</p>
    </>
  );
}

function Nudges({
  items,
  nudges = [],
  onChange,
}: {
  items: string[];
  nudges?: Nudge[];
  onChange: (nudges?: Nudge[]) => void;
}): VNode {
  function change(at: number, nudge: Partial<Nudge>): void {
    const next = nudges.toSpliced(at, 1, ...(nudge.item ? [nudge as Nudge] : []));
    onChange(next.length > 0 ? next : undefined);
  }
  return (
    <>
      {[...nudges, {} as Partial<Nudge>].map(({ item, amount }, at) => (
        <div key={at} class="fields">
          <Field
            spec={{ label: at === 0 ? 'Belief to nudge' : 'Together with' }}
            value={item}
            choices={items.filter((own) => own === item || !nudges.some((other) => other.item === own))}
            onChange={(own) => change(at, { item: own, amount })}
          />
          {item && (
            <Field
              spec={{
                type: 'number',
                label: `Move ${item} by`,
                help: 'its scale runs from -1 to 1',
                default: simulateOptions.amount.default,
              }}
              value={amount}
              onChange={(own) => change(at, { item, amount: own })}
            />
          )}
        </div>
      ))}
    </>
  );
}

export function WhatIf({ id }: { id: string }): VNode {
  const { value, failure } = useAnswer<{ items: string[] }>(`/networks/${id}`);
  return (
    <>
      <h3>What if a belief were nudged?</h3>
      <Fault of={failure} />
      <Start kind="simulate" on={['network', id]} label="Try the nudge">
        {(values, onChange) => (
          <Nudges
            items={value?.items ?? []}
            nudges={values.nudges as Nudge[]}
            onChange={(nudges) => onChange({ ...values, nudges })}
          />
        )}
      </Start>
      <Jobs<SimulationResult> jobs={jobsOn('network', id, 'simulate')}>{(result) => <Effects result={result} />}</Jobs>
    </>
  );
}

interface Props {
  id: string;
  off: boolean;
  /** A panel's. Votes have none. */
  columns?: ColumnDescription[];
}

export function Networks({ id, off, columns }: Props): VNode {
  const groupings =
    columns?.filter(
      ({ role, distinct, values }) =>
        (role === 'arm' || role === 'other') && distinct > 1 && distinct === values.length,
    ) ?? [];
  const groupsIn = (name: unknown): string[] =>
    groupings.find((own) => own.name === name && own.distinct > 2)?.values ?? [];
  const comparing = ['compare', 'compareGroups'];
  return (
    <section aria-label="Network of beliefs">
      <h2>Network of beliefs</h2>
      <p class="quiet">Which beliefs hang together, how tightly, and whether tension among them foretells change.</p>
      <Start
        kind="network"
        on={['dataset', id]}
        label="Estimate the network"
        primary={columns !== undefined}
        off={off}
        shown={comparing}
        hidden={columns ? ['statements', 'space'] : comparing}
        choices={({ compare }) => ({ compare: groupings.map(({ name }) => name), compareGroups: groupsIn(compare) })}
      />
      <Jobs<NetworkResult> jobs={jobsOn('dataset', id, 'network')}>
        {({ findings }, job) => (
          <>
            <List lines={findings.map(({ text, caveat = '' }) => `${text} ${caveat}`)} />
            <WhatIf id={job.id} />
          </>
        )}
      </Jobs>
    </section>
  );
}
