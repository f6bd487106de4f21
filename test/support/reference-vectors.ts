// Vectors from Python's sentence-transformers 6.3.0, for the tiny encoders and for all-MiniLM-L6-v2. Each is scaled so
// that its largest number is 999, and rounded.
import vectors from './reference-vectors.json' with { type: 'json' };

export const TEXTS = [
  '',
  'Where is my card?',
  'The parcel has NOT arrived, café déjà-vu!',
  'good 😀👍🏽 bad',
  '你好，我的包裹还没有到。',
  'refund [SEP] my money </s> back',
  'my parcel is lost and I want my money back. '.repeat(200),
  'a\u0000b\ufeffc\u200d d\u00a0e ﬁ ½ ΟΔΟΣ İstanbul 𠀀𠀁x',
];

/** The cosine between each reference vector and the encoder's. */
export function cosinesTo(reference, encoder) {
  return vectors[reference].map((line, text) => {
    const expected = line.split(' ').map(Number);
    const product = encoder.encode(TEXTS[text]).reduce((sum, value, at) => sum + value * expected[at], 0);
    return product / Math.hypot(...expected);
  });
}
