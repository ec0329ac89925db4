/** Such as pino's. An error comes under the key `error`, and its message may quote votes. */
export type Logger = Record<'info' | 'warn' | 'error', (fields: object, message: string) => void>;
