import portable from 'crc-32';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { normalise } from '../text/tokens/normalise.js';
import native from './crc-32.js';

it('gives the checksums of the package that it stands in for', () => {
  fc.assert(
    fc.property(fc.uint8Array(), fc.integer(), (bytes, seed) => {
      expect([native.buf(bytes), native.buf(bytes, seed)]).toEqual([portable.buf(bytes), portable.buf(bytes, seed)]);
    }),
  );
});

it('gives the same for a normalised text, also one that had half a surrogate pair', () => {
  const unit = fc.constantFrom('a', 'é', '中', '😀', '\ud83d', '\ude00');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(native.str(normalise(text))).toBe(portable.str(normalise(text)));
    }),
  );
});
