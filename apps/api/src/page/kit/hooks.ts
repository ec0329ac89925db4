import { useEffect, useRef, useState } from 'preact/hooks';
import { call, Failure } from './client.js';
import { refresh, server } from './server.js';

export interface Answer<Value> {
  value?: Value;
  failure?: Failure;
  /** Whether it answers the question as it now stands. */
  isCurrent: boolean;
}

/** The latest answer from `path`, asked again whenever the body or `version` changes. Without a path it waits. */
export function useLatest<Value>(path: string | undefined, body?: object, version?: unknown): Answer<Value> {
  const question = JSON.stringify([path, body, version]);
  const [got, setGot] = useState<Omit<Answer<Value>, 'isCurrent'> & { question?: string }>({});
  useEffect(() => {
    if (!path) return;
    const left = new AbortController();
    void call<Value>(body ? 'POST' : 'GET', path, body, left.signal)
      .then(
        (value) => ({ value }),
        async (failure) => {
          if (!left.signal.aborted) await refresh();
          return { failure: asFailure(failure) };
        },
      )
      .then((answer) => left.signal.aborted || setGot({ question, ...answer }));
    return () => left.abort();
  }, [question, server.returns]);
  return { ...got, isCurrent: got.question === question };
}

/** As `useLatest`, but never the answer to an earlier question. */
export function useAnswer<Value>(...question: Parameters<typeof useLatest>): Answer<Value> {
  const answer = useLatest<Value>(...question);
  return answer.isCurrent ? answer : { isCurrent: false };
}

const asFailure = (error: Error): Failure => (error instanceof Failure ? error : new Failure([error.message]));

export interface Action {
  /** Does nothing while the last run is under way. */
  run(act: () => Promise<unknown>): Promise<void>;
  isBusy: boolean;
  failure?: Failure;
}

/** Changes something on the server, and then shows how things stand. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ isBusy: false });
  const running = useRef(false);
  async function run(act: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ isBusy: true });
    const failure = await act().then(() => undefined, asFailure);
    await refresh();
    running.current = false;
    setState({ isBusy: false, failure });
  }
  return { ...state, run };
}

/** State that outlives a reload of this tab. */
export function useKept<Value>(key: string, usual: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState<Value>(() => JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? usual);
  useEffect(() => sessionStorage.setItem(key, JSON.stringify(value ?? null)), [key, value]);
  return [value, setValue];
}
