import { setTimeout } from 'node:timers/promises';
import type { JobOptions } from '@beliefspace/core';
import type { Dispatcher } from 'undici';
import { hubTimeout, hubToken } from './environment.js';

const MOST_REDIRECTS = 10;
const RETRIES = 4;
/** The hub counts requests in windows of five minutes, so no wait that it asks for is longer. */
const LONGEST_WAIT_SECONDS = 310;
/** A connection that broke or fell silent. One that cannot be made at all is not tried again. */
const BROKEN = /^(ECONNRESET|EPIPE|UND_ERR_(SOCKET|RES_CONTENT_LENGTH_MISMATCH|(HEADERS|BODY)_TIMEOUT))$/;

type Headers = Record<string, string | undefined>;

/** The hub did not deliver. There is a `status` if it answered. */
export class HubError extends Error {
  constructor(
    message: string,
    readonly status?: number,
    readonly headers: Headers = {},
  ) {
    super(message);
  }
}

export interface Reply {
  status: number;
  /** Those of the redirects too, since the hub says in a redirect which commit and checksum a file has. */
  headers: Headers;
  body: Dispatcher.ResponseData['body'];
}

/** One request through the environment's proxy. The token goes to the hub alone, not to where it redirects. */
export async function request<T>(
  url: URL,
  { headers, ...options }: { method: 'GET' | 'HEAD'; headers?: Headers; signal?: AbortSignal },
  read: (reply: Reply) => Promise<T>,
): Promise<T> {
  const [undici, token] = await Promise.all([import('undici'), hubToken()]);
  const timeouts = { headersTimeout: hubTimeout(), bodyTimeout: hubTimeout() };
  const dispatcher = new undici.EnvHttpProxyAgent({ proxyTunnel: false });
  try {
    let [target, received]: [URL, Headers] = [url, {}];
    for (let redirects = 0; ; redirects++) {
      const authorization = token && target.origin === url.origin ? `Bearer ${token}` : undefined;
      const sent = { ...headers, authorization, 'user-agent': 'beliefspace' };
      const response = await undici.request(target, { ...options, ...timeouts, dispatcher, headers: sent });
      const { statusCode: status, body } = response;
      received = { ...received, 'content-length': undefined, ...(response.headers as Headers) };
      if (status < 300) return await read({ status, headers: received, body });
      await body.dump();
      const { location } = response.headers as Headers;
      if (status >= 400 || !location || redirects === MOST_REDIRECTS) {
        throw new HubError(`HTTP ${status}`, status, received);
      }
      target = new URL(location, target);
    }
  } finally {
    await dispatcher.destroy();
  }
}

/** The seconds that `Retry-After` (a number or a date) or the hub's own `RateLimit` asks for. */
function askedWait({ 'retry-after': after = '', ratelimit = '' }: Headers): number | undefined {
  const seconds = /^\d+$/.test(after) ? Number(after) : (Date.parse(after) - Date.now()) / 1000;
  const asked = Number.isNaN(seconds) ? Number(/\br=0\s*;\s*t=(\d+)/.exec(ratelimit)?.[1]) : seconds;
  return Number.isNaN(asked) ? undefined : Math.max(0, Math.ceil(asked));
}

/** Tries again after a rate limit, a server error or a broken connection. A try that raises `progress` is free. */
export async function withRetries<T>(
  attempt: () => Promise<T>,
  job: JobOptions,
  progress = (): number => 0,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    const before = progress();
    try {
      return await attempt();
    } catch (error) {
      job.signal?.throwIfAborted();
      const { status = 0, headers = {}, code = '' } = error as HubError & { code?: string };
      if (progress() > before) failures = 0;
      if (failures === RETRIES || !(status === 408 || status === 429 || status >= 500 || BROKEN.test(code)))
        throw error;
      const seconds = askedWait(headers) ?? 2 ** failures / 2;
      if (seconds > LONGEST_WAIT_SECONDS) throw new HubError(`HTTP ${status}, and a wait of ${seconds} s`, status);
      if (seconds >= 5) job.onWarning?.(`The model hub is busy (HTTP ${status}), and asks to wait for ${seconds} s.`);
      await setTimeout(1000 * seconds, null, { signal: job.signal }).catch(() => job.signal?.throwIfAborted());
    }
  }
}
