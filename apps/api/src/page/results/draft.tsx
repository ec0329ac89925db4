import type { VNode } from 'preact';
import type { Answer } from '../../schemas/quick.js';
import { useAnswer, useKept } from '../kit/hooks.js';
import { Button, Fault, List, Table } from '../kit/parts.js';
import { asLabels, percent, tally } from '../kit/words.js';
import { Ballots, type SpaceNow } from './ballots.js';

const BASES = {
  votes: 'They rest on the votes cast on this statement.',
  rewording: 'They rest on the votes on a statement that says the same, or the opposite.',
  text: 'They rest on the wording alone. A few votes would tell much more.',
};

const RELATIONS = {
  same: 'Says the same',
  opposite: 'Says the opposite',
  related: 'Related',
  'not checked': 'Similar',
};

function Support({ answer: { support, warningParts } }: { answer: Answer<'support'> }): VNode {
  const [{ basis, direction, evidence }] = support;
  const hasVotes = basis === 'votes';
  const rows = support.map(({ attribute, group, people, expected, interval, tally: cast }) => [
    <>
      {group === null ? 'Everyone' : `${attribute}: ${group}`}
      {hasVotes && <small>So far {tally(cast)}</small>}
    </>,
    people,
    percent(expected),
    interval?.map(percent).join('–'),
  ]);
  const warnings = <List lines={warningParts.map((parts) => asLabels(parts))} />;
  if (basis === 'none') {
    return (
      <>
        <p>No statement with votes is about this, so its text tells nothing of the support. Ask a few people.</p>
        {warnings}
      </>
    );
  }
  return (
    <>
      <Table head={['Group', 'People', 'Expected to agree', '90% interval']} rows={rows} />
      <p class="quiet">
        These are predictions for the people who voted, not the result of a poll. {BASES[basis]}
        {direction === 'not checked' &&
          ' The draft may say the opposite of the nearest statement, and the interval allows for that.'}
      </p>
      <List
        heading="The nearest statements with votes"
        lines={evidence.map((near) => `${RELATIONS[near.relation]}: “${near.statement}” (${tally(near)})`)}
      />
      {warnings}
    </>
  );
}

interface Props {
  space: SpaceNow;
  statement: string;
  author?: string;
  groups?: string;
}

export function Draft({ space, ...draft }: Props): VNode {
  const { statement, author } = draft;
  const { value, failure } = useAnswer<Answer<'support'>>(`/spaces/${space.id}/support`, draft, space.version);
  const [isAsking, setAsking] = useKept(JSON.stringify(['asking', space.id, statement]), false);
  return (
    <article aria-label={statement}>
      <h4>“{statement}”</h4>
      <div aria-live="polite">
        {!value && !failure && <p>Placing the statement…</p>}
        {value && <Support answer={value} />}
        <Fault of={failure} />
      </div>
      <Button onPress={() => setAsking(!isAsking)}>{isAsking ? 'Hide whom to ask' : 'Whom should I ask?'}</Button>
      {isAsking && <Ballots space={space} question={{ per: 'statement', statements: [statement] }} author={author} />}
    </article>
  );
}
