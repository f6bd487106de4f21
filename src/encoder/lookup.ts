import type { Controls } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { option } from '../base/remedies.js';
import type { Encoder } from './encoder.js';

type Lookup = (name: string, controls: Controls) => Promise<Encoder>;

let lookup: Lookup | undefined;

/** Lets the entry point of a runtime that has files and a cache offer encoders by name to portable code. */
export function provideEncoders(find: Lookup): void {
  lookup = find;
}

export async function encoderFor(given: Encoder | string, { onNote, onProgress, signal }: Controls): Promise<Encoder> {
  if (typeof given !== 'string') return given;
  if (lookup !== undefined) return lookup(given, { onNote, onProgress, signal });
  throw new BagwiseError(
    'bad-option',
    `outside Node, ${option('encoder')} takes what loadEncoder of 'bagwise/encoder' returns, not a name.`,
  );
}
