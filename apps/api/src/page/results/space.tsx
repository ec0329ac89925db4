import type { VNode } from 'preact';
import type { z } from 'zod';
import type { spaceAnswer } from '../../schemas/quick.js';
import { Field } from '../kit/fields.js';
import { useAnswer, useKept } from '../kit/hooks.js';
import { Button, Fault, Form, More } from '../kit/parts.js';
import { isActive, jobsOn } from '../kit/server.js';
import { count } from '../kit/words.js';
import { Ballots } from './ballots.js';
import { Draft } from './draft.js';
import { Jobs } from './jobs.js';
import { Start } from './start.js';

const MOST_DRAFTS = 20;

/** What can be asked of a belief space, and added to it. */
export function Space({ id, groups }: { id: string; groups?: string }): VNode {
  const updates = jobsOn('space', id, 'update');
  const space = { id, version: updates.filter(({ state }) => state === 'succeeded').map((job) => job.id) };
  const { value: about, failure } = useAnswer<z.output<typeof spaceAnswer>>(`/spaces/${id}`, undefined, space.version);
  const [drafts, setDrafts] = useKept<string[]>(`drafts ${id}`, []);
  const [author, setAuthor] = useKept<string | undefined>(`author ${id}`, undefined);
  const [person, setPerson] = useKept<string | undefined>(`person ${id}`, undefined);
  return (
    <>
      <p role="status">
        {about &&
          `It holds ${count(about.votes, 'vote')} of ${count(about.people, 'person', 'people')} on ${count(about.statements.length, 'statement')}. `}
        {updates.some(isActive) && 'Later votes are saved, and are being added.'}
      </p>
      <Fault of={failure} />
      <Jobs jobs={jobsOn('space', id, 'map')} />
      <Start kind="map" on={['space', id]} label="Map the space as it is now" />

      <h3>Who would agree?</h3>
      <Form onSubmit={() => {}}>
        <Field
          spec={{ type: 'list', sentences: true, label: 'Draft statements', help: `up to ${MOST_DRAFTS}` }}
          value={drafts}
          onChange={(own: string[] = []) => setDrafts([...new Set(own)])}
        />
        <div class="row">
          <Field
            spec={{ type: 'text', label: "The author's id, if they have voted" }}
            value={author}
            onChange={setAuthor}
          />
          <Button primary>Show the support</Button>
        </div>
      </Form>
      {drafts.length > MOST_DRAFTS && <Fault of={{ parts: [`Only the first ${MOST_DRAFTS} drafts are shown.`] }} />}
      {drafts.slice(0, MOST_DRAFTS).map((statement) => (
        <Draft key={statement} space={space} statement={statement} author={author} groups={groups} />
      ))}

      <h3>What should a person see next?</h3>
      <Form onSubmit={() => {}}>
        <div class="row">
          <Field spec={{ type: 'text', label: "The person's id" }} value={person} onChange={setPerson} />
          <Button>Choose statements</Button>
        </div>
      </Form>
      {person && <Ballots key={person} space={space} question={{ per: 'person', people: [person] }} />}

      <h3>Later votes</h3>
      <Start kind="update" on={['space', id]} label="Add the file's votes" shown={['dataset']} />
      <Jobs jobs={updates} />

      <More label="Predict for a table of people and statements">
        <Start kind="predict" on={['space', id]} label="Predict" shown={['dataset']} />
        <Jobs jobs={jobsOn('space', id, 'predict')} />
      </More>
    </>
  );
}
