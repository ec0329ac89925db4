import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { BlockList, isIP } from 'node:net';
import type { Context, MiddlewareHandler } from 'hono';
import { Problem } from '../problem.js';
import type { Settings } from '../settings.js';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

/** They hold nothing of any user. */
const PUBLIC = new Set(['/', '/page.js', '/page.css', '/health', '/openapi.json']);
const HOUR_MS = 3_600_000;

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, '$1');
  const version = isIP(address);
  return version ? LOOPBACK.check(address, version === 4 ? 'ipv4' : 'ipv6') : host.toLowerCase() === 'localhost';
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const isSame = (given: string, secret: string): boolean => timingSafeEqual(digest(given), digest(secret));

function keyOf(path: string, token: string, hoursAgo: number): string {
  const hour = Math.floor(Date.now() / HOUR_MS) - hoursAgo;
  return createHmac('sha256', token).update(`${hour} ${path}`).digest('base64url');
}

/** A browser sends no token when it follows a link. This one opens its path alone, in this hour and the next. */
export const signedLink = (path: string, token?: string): string =>
  token ? `${path}?key=${keyOf(path, token, 0)}` : path;

function isAuthorised({ req }: Context, token: string): boolean {
  const [, bearer] = /^Bearer +(.+)$/i.exec(req.header('authorization') ?? '') ?? [];
  if (bearer) return isSame(bearer, token);
  return [0, 1].some((hoursAgo) => isSame(req.query('key') ?? '', keyOf(req.path, token, hoursAgo)));
}

export function requireToken(token: string): MiddlewareHandler {
  return (c, next) => {
    if (PUBLIC.has(c.req.path) || isAuthorised(c, token)) return next();
    throw new Problem(401, 'Send the token as "Authorization: Bearer TOKEN".', { 'www-authenticate': 'Bearer' });
  };
}

/** On loopback, any web page could otherwise reach the API: by a form, or by a name that it points at 127.0.0.1. */
export function refuseForeign({ origin: origins, token }: Settings): MiddlewareHandler {
  // A proxy that passes on its own name exposes the server, so such a name needs the token too.
  const proxies = new Set(token ? origins.map((origin) => new URL(origin).host) : []);
  return ({ req }, next) => {
    const [host, origin] = [(req.header('host') ?? '').toLowerCase(), req.header('origin')];
    if (!isLoopback(host.replace(/:\d+$/, '')) && !proxies.has(host))
      throw new Problem(
        403,
        'The Host is foreign. Behind a proxy, the server needs a token and the proxy as an origin.',
      );
    if (origin !== undefined && origin !== `http://${host}` && !origins.includes(origin))
      throw new Problem(403, 'The Origin is foreign. Whoever runs this server can allow it.');
    return next();
  };
}
