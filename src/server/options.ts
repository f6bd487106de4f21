import { integer, list, text } from '../base/kinds.js';
import type { Declarations, Kind, Parsed } from '../base/options.js';
import { size } from '../learn/options.js';

const origin: Kind<string, string> = {
  expects: 'an origin such as https://app.example.com, or *',
  parse(given) {
    if (given === '*') return given;
    return /^https?:\/\/[^/]+\/?$/i.test(given) && URL.canParse(given) ? new URL(given).origin : undefined;
  },
};

const hostName: Kind<string, string> = {
  expects: 'a host name without a port',
  parse: (given) => (/^[\w.-]+$/.test(given) ? given.toLowerCase() : undefined),
};

export const SERVER_OPTIONS = {
  host: { kind: text, argument: 'address', default: '127.0.0.1', help: 'listen here; 0.0.0.0 opens it to the network' },
  port: { kind: integer(0, 65_535), argument: 'n', default: 8080, help: 'listen on this port; 0 takes a free one' },
  cors: { kind: list(origin), argument: 'origins', help: 'let pages from these origins read the answers' },
  allowHost: { kind: list(hostName), argument: 'names', help: 'on loopback, also answer to these Host names' },
  maxBody: { kind: size, argument: 'size', default: 1_000_000, help: 'the largest request body, such as 5mb' },
  maxBatch: { kind: integer(1), argument: 'n', default: 1000, help: 'the most texts in one request' },
  timeout: {
    kind: integer(1, 86_400),
    argument: 'seconds',
    default: 60,
    help: 'the time in which a request must arrive',
  },
} as const satisfies Declarations;

export type ServerSettings = Parsed<typeof SERVER_OPTIONS>;
