import { type Logger, pino } from 'pino';

/** An error without its message, which may quote votes. */
function faultOf({ name, code, stack = '', message = '' }: NodeJS.ErrnoException): object {
  const frames = stack.split('\n').slice(message.split('\n').length);
  return { name, code, at: frames.map((frame) => frame.trim()).filter((frame) => frame.startsWith('at ')) };
}

/** Writes JSON lines to standard error. Errors go under the key `error`. */
export function createLogger(level: string): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: faultOf },
    },
    pino.destination(2),
  );
}
