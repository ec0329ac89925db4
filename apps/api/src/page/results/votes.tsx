import type { Dataset } from '@beliefspace/jobs';
import type { groups } from '@beliefspace/workflows/groups';
import type { VNode } from 'preact';
import { List } from '../kit/parts.js';
import { jobsOn } from '../kit/server.js';
import { count, percent, tally } from '../kit/words.js';
import { Jobs } from './jobs.js';
import { Space } from './space.js';
import { Start, startJob } from './start.js';

type Found = Awaited<ReturnType<typeof groups>>;

const SHOWN = 3;

function Groups({ found }: { found: Found }): VNode {
  return (
    <>
      {found.groups.length > 1 && !found.distinct && (
        <p>These groups are stretches of a continuum, with no gap between them.</p>
      )}
      {found.groups.map(({ name, size, stability, representative }) => (
        <div key={name}>
          <p>
            <b>Group {name}</b>: {count(size, 'person', 'people')}
            {found.groups.length > 1 && `; ${percent(stability)} stable under resampling`}
          </p>
          <List
            lines={representative
              .slice(0, SHOWN)
              .map(
                ({ statement, stance, inside, outside }) =>
                  `${stance > 0 ? 'For' : 'Against'} “${statement}” (${tally(inside)}; the others: ${tally(outside)})`,
              )}
          />
        </div>
      ))}
    </>
  );
}

export function VotesResults({ dataset: { id, options }, off }: { dataset: Dataset; off: boolean }): VNode {
  const on = { on: ['dataset', id] as ['dataset', string], off };
  const trainings = jobsOn('dataset', id, 'train');
  return (
    <>
      <section aria-label="Opinion groups">
        <h2>Opinion groups</h2>
        <p class="quiet">Who votes alike, what divides them and what they share. This takes seconds.</p>
        <Start kind="groups" {...on} label="Find the groups" primary />
        <Jobs<Found> jobs={jobsOn('dataset', id, 'groups')}>{(found) => <Groups found={found} />}</Jobs>
        <Start kind="map" {...on} label="Map the votes" hidden={['keywords', 'umap']} />
        <Jobs jobs={jobsOn('dataset', id, 'map')} />
      </section>
      <section aria-label="New statements">
        <h2>New statements</h2>
        <p class="quiet">
          A belief space learns from the votes and their wording, and predicts who would agree with a draft. An
          evaluation says how far such predictions can be trusted for these votes.
        </p>
        <Start kind="evaluate" {...on} label="Evaluate predictions" />
        <Jobs jobs={jobsOn('dataset', id, 'evaluate')} />
        <Start
          kind="train"
          {...on}
          label="Train and map"
          primary
          onStarted={(job) => startJob({ kind: 'map', space: job.id })}
        />
        <Jobs jobs={trainings}>{(_, job) => <Space id={job.id} groups={options.groups} />}</Jobs>
      </section>
    </>
  );
}
