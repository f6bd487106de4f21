import { readFileSync } from 'node:fs';
import crc32 from 'crc-32';
import { describe, expect, it } from 'vitest';
import { CHINA } from '../../test/support/examples.js';
import { load, train } from '../index.js';
import { decodeJson, encodeJson, fromSections, pack, toSections, unpack } from './file/container.js';

const VERSION_AT = 8;
const outcomeOf = (bytes) =>
  load(bytes).then(
    (model) => (Number.isFinite(model.predict('Chinese Tokyo').confidence) ? 'works' : 'answers nonsense'),
    (error) => error.code ?? error,
  );

function withChecksum(bytes) {
  new DataView(bytes.buffer).setInt32(bytes.length - 4, crc32.buf(bytes.subarray(0, -4)), true);
  return bytes;
}

describe.each([
  { method: 'multinomial' },
  { method: 'bernoulli', multiLabel: true, select: 'mi:2' },
  { method: 'complement', calibrate: true },
  { method: 'auto', chars: 0 },
])('the file of %j', async (options) => {
  const model = await train(CHINA, options);
  const bytes = model.toBytes();
  const places = [...bytes.keys()];
  const outcomesOf = async (files) => [...new Set(await Promise.all(files.map(outcomeOf)))].sort();

  it('loads from an ArrayBuffer, and from the middle of a larger buffer', async () => {
    for (const given of [bytes.slice().buffer, Uint8Array.of(0, ...bytes, 0).subarray(1, -1)]) {
      expect((await load(given)).predict('Tokyo', { top: 2 })).toEqual(model.predict('Tokyo', { top: 2 }));
    }
  });

  it('is refused when it is cut anywhere, or lengthened', async () => {
    const files = [...places.map((at) => bytes.slice(0, at)), Uint8Array.of(...bytes, 0, 0, 0, 0)];
    expect(await outcomesOf(files)).toEqual(['bad-model']);
  });

  it('is refused when any byte is altered', async () => {
    expect(await outcomesOf(places.map((at) => bytes.with(at, bytes[at] ^ 1)))).toEqual(['bad-model', 'newer-model']);
  });

  it('is refused or works when it is altered under a right checksum', async () => {
    const files = places.flatMap((at) => [1, 0x80].map((bit) => withChecksum(bytes.with(at, bytes[at] ^ bit))));
    expect(await outcomesOf(files)).toEqual(['bad-model', 'newer-model', 'works']);
  });
});

describe('load', () => {
  it('names a newer format', async () => {
    const bytes = (await train(CHINA, { method: 'binary' })).toBytes();
    await expect(load(withChecksum(bytes.with(VERSION_AT, 3)))).rejects.toThrow(/format 3.*Upgrade bagwise/);
  });

  it.each(['telepathy', 'policy.mood'])('refuses a file that requires %s, by that name', async (name) => {
    const sections = toSections(unpack((await train(CHINA)).toBytes()));
    const header = decodeJson(sections.header[0]);
    header.requires.push(name);
    const loading = load(pack(fromSections({ ...sections, header: [encodeJson(header)] })));
    await expect(loading).rejects.toMatchObject({ code: 'newer-model', message: expect.stringContaining(`"${name}"`) });
  });

  it.each([
    ['auto-calibrated-outside', (header) => delete header.final.policy.typicalities],
    ['vectors', (header) => header.requires.splice(header.requires.indexOf('linear'), 1)],
  ])('refuses %s without a part that the rest needs', async (name, remove) => {
    const sections = toSections(unpack(readFileSync(`test/frozen/format-2/${name}.bagwise`)));
    const header = decodeJson(sections.header[0]);
    remove(header);
    expect(await outcomeOf(pack(fromSections({ ...sections, header: [encodeJson(header)] })))).toBe('bad-model');
  });

  it('skips a section that it does not know', async () => {
    const bytes = (await train(CHINA)).toBytes();
    const sections = { notes: [Uint8Array.of(1, 2, 3)], ...toSections(unpack(bytes)) };
    expect((await load(pack(fromSections(sections)))).toBytes()).toEqual(bytes);
  });

  it('requires every setting that the model has', async () => {
    const bytes = (await train(CHINA, { stem: 'english', multiLabel: true })).toBytes();
    const { requires } = decodeJson(toSections(unpack(bytes)).header[0]);
    expect(requires).toEqual(expect.arrayContaining(['linear', 'text.stem', 'policy.thresholds']));
    expect(requires).not.toContain('text.rules');
  });

  it('names a foreign file, and a path that is given for bytes', async () => {
    await expect(load(new TextEncoder().encode('{"labels":[]}'))).rejects.toThrow('not a bagwise model');
    await expect(load('model.bagwise')).rejects.toThrow('use loadModel');
  });
});
