import type { PanelCheck, VotesCheck } from '@beliefspace/workflows/check';
import type { VNode } from 'preact';
import { List } from '../kit/parts.js';
import { count, percent } from '../kit/words.js';

function Votes({ read }: { read: VotesCheck }): VNode {
  const { blanks, revotes, repeats, conflicts, rejected, onDroppedTitles, passes } = read.leftOut;
  const leftOut = Object.entries({
    'Entries without a vote': blanks,
    'Votes that were replaced or repeated': revotes + repeats,
    'Votes that contradict each other': conflicts,
    'Votes on rejected statements or dropped titles': rejected + onDroppedTitles,
  }).flatMap(([what, number]) => (number > 0 ? `${what}: ${number.toLocaleString('en')}` : []));
  return (
    <>
      <p>
        <b>
          {[
            count(read.people, 'person', 'people'),
            count(read.statements, 'statement'),
            count(read.votes, 'vote'),
          ].join(', ')}
        </b>{' '}
        ({percent(read.agree / read.votes)} agree){passes > 0 && `, and ${count(passes, 'pass', 'passes')}`}
      </p>
      <List heading="First statements" lines={read.examples} />
      <List heading="Groups" lines={read.groups.map((row) => `${row.attribute}: ${count(row.groups, 'group')}`)} />
      <List heading="Left out" lines={leftOut} />
      <List heading="Columns left out" lines={read.ignoredColumns} />
      <List
        heading="Similar ids, which count as different people"
        lines={read.similarIds.map((ids) => ids.join(', '))}
      />
    </>
  );
}

function Panel({ read: { people, waves, items, missingAnswers } }: { read: PanelCheck }): VNode {
  return (
    <p>
      <b>{[count(people, 'person', 'people'), count(waves, 'wave'), count(items, 'belief')].join(', ')}</b> (
      {count(missingAnswers, 'answer')} missing)
    </p>
  );
}

/** What `check` read. */
export const Summary = ({ read }: { read: VotesCheck | PanelCheck }): VNode =>
  read.kind === 'votes' ? <Votes read={read} /> : <Panel read={read} />;
