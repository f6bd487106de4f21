import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { getEncoder } from '../../dist/node.js';
import { scratch } from './cache.js';

/** Runs `work` with an encoder that knows the vectors of earlier runs on this corpus. */
export async function withEncoder(name, corpus, work) {
  const encoder = (await getEncoder(name)).remembering();
  const path = scratch(`${encoder.name.digest.slice(0, 12)}-${corpus}.vectors`);
  for (const [text, vector] of existsSync(path) ? deserialize(readFileSync(path)) : [])
    encoder.memory.set(text, vector);
  const result = await work(encoder);
  writeFileSync(path, serialize(encoder.memory));
  return result;
}
