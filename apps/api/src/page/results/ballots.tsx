import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Answer, Body } from '../../schemas/quick.js';
import { send } from '../kit/client.js';
import { useAction, useAnswer, useKept } from '../kit/hooks.js';
import { Button, Fault, Form, List } from '../kit/parts.js';
import { asLabels } from '../kit/words.js';

/** `version` changes with each update. */
export interface SpaceNow {
  id: string;
  version: unknown;
}

const VOTES = { agree: 'Agree', disagree: 'Disagree', pass: 'Pass', '': 'No answer yet' };

interface Props {
  space: SpaceNow;
  question: Body<'ask'>;
  author?: string;
}

/** The votes that would teach most, with a place to enter them. */
export function Ballots({ space, question, author }: Props): VNode {
  const { value, failure } = useAnswer<Answer<'ask'>>(`/spaces/${space.id}/ask`, question, space.version);
  const [entered, setEntered] = useKept<Record<string, string>>(JSON.stringify([space.id, question]), {});
  const [action, id] = [useAction(), useId()];
  // Answers that were entered stay in view, though an update may have changed whom to ask.
  const keys = [
    ...new Set([
      ...(value?.pairs ?? []).map(({ person, statement }) => JSON.stringify([person, statement])),
      ...Object.keys(entered).filter((key) => entered[key]),
    ]),
  ];
  const rows = keys.map((key) => {
    const [person, statement] = JSON.parse(key) as string[];
    return { key, person, statement, vote: entered[key] ?? '' };
  });
  const votes = rows.filter(({ vote }) => vote).map(({ key: _, ...cast }) => ({ ...cast, author }));
  const add = (): Promise<void> => send('POST', `/spaces/${space.id}/update`, { votes }).then(() => setEntered({}));
  return (
    <Form onSubmit={() => action.run(add)}>
      {!value && !failure && <p>Choosing…</p>}
      {value?.pairs.length === 0 && <p>There is no vote left to ask for.</p>}
      {rows.map(({ key, person, statement, vote }, row) => (
        <fieldset key={key} class="ballot">
          <legend>{question.per === 'person' ? statement : `Person ${person}`}</legend>
          {Object.entries(VOTES).map(([own, label]) => (
            <label key={own} class="tick">
              <input
                type="radio"
                name={`${id}-${row}`}
                checked={own === vote}
                onChange={() => setEntered({ ...entered, [key]: own })}
              />{' '}
              {label}
            </label>
          ))}
        </fieldset>
      ))}
      <List lines={value?.warningParts.map((parts) => asLabels(parts)) ?? []} />
      <Button off={votes.length === 0 || action.isBusy}>Add these votes</Button>
      <Fault of={action.failure ?? failure} />
    </Form>
  );
}
