import { Tokenizer } from '@huggingface/tokenizers';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cosinesTo, TEXTS } from '../../test/support/reference-vectors.js';
import { loadTiny, prepared, safetensors, TOKENIZERS, tinyEncoder } from '../../test/support/tiny-encoder.js';
import { loadEncoder } from './encoder.js';
import { Tokeniser } from './tokeniser.js';

const TYPES = ['bert', 'mpnet', 'xlm-roberta'];
/** The digest covers all that follows the name. */
const NAME_END = 112;
const json = (value) => Buffer.from(JSON.stringify(value));
const texts = fc
  .array(fc.constantFrom('my', 'Card', 'arrived', 'rred', ' ', ' ', '\n', '?', '你', '😀', 'é', '[SEP]', '</s>'), {
    maxLength: 40,
  })
  .map((parts) => parts.join(''));

describe.each(TYPES)('%s', (type) => {
  it('gives the vectors of sentence-transformers', async () => {
    expect(Math.min(...cosinesTo(type, await loadTiny({ type })))).toBeGreaterThan(0.9999);
  });

  it('gives a text the same bits alone and in any batch', async () => {
    const encoder = await loadTiny({ type });
    const batches = fc.array(fc.oneof(texts, fc.constantFrom(...TEXTS)), { maxLength: 12 });
    fc.assert(
      fc.property(batches, (batch) => {
        expect(encoder.vectorsOf(batch)).toEqual(batch.map((text) => encoder.vectorOf(text)));
      }),
      { numRuns: 15 },
    );
  });

  it('cuts word by word as the library cuts the whole text', () => {
    const whole = new Tokenizer(TOKENIZERS[type], {});
    const own = new Tokeniser(
      json(TOKENIZERS[type]),
      { prefix: '', lowerCase: false },
      { maxTokens: 512, vocabulary: 999 },
    );
    fc.assert(fc.property(texts, (text) => void expect(own.cut(text)).toEqual(whole.encode(text).ids)));
  });
});

describe('preparing', () => {
  // Saved models name their encoder by this digest, so a change here would orphan them.
  it('always makes the same bytes', async () => {
    const digests = await Promise.all(TYPES.map(async (type) => (await loadTiny({ type })).name.digest.slice(0, 16)));
    expect(digests).toMatchInlineSnapshot(`
      [
        "9b68880b2798b9d6",
        "c47cd19ac29b4cbb",
        "1a61c17c48646127",
      ]
    `);
  });

  it.each([{ dtype: 'F16' }, { dtype: 'BF16' }, { prefix: 'bert.' }])(
    'reads the same weights from %o',
    async (form) => {
      expect((await loadTiny(form)).name).toEqual((await loadTiny()).name);
    },
  );

  it("puts E5's prefix, or a repository's default prompt, before each text", async () => {
    const prompts = json({ prompts: { q: 'query: ' }, default_prompt_name: 'q' });
    const expected = (await loadTiny()).encode('query: my card');
    for (const bytes of [
      await prepared(tinyEncoder(), 'intfloat/e5-small-v2'),
      await prepared({ ...tinyEncoder(), 'config_sentence_transformers.json': prompts }),
    ]) {
      expect((await loadEncoder(bytes)).encode('my card')).toEqual(expected);
    }
  });

  it.each([
    [{ '1_Pooling/config.json': json({ pooling_mode_cls_token: true }) }, 'pools by cls_token'],
    [{ 'modules.json': json([{ path: '2_Dense', type: 'sentence_transformers.models.Dense' }]) }, 'type Dense'],
    [{ 'modules.json': json([{ path: '../other', type: 'Transformer' }]) }, 'odd path'],
    [tinyEncoder({ config: { model_type: 'gpt2' } }), 'model_type is "gpt2"'],
    [tinyEncoder({ config: { hidden_act: 'relu' } }), 'hidden_act'],
    [tinyEncoder({ config: { num_hidden_layers: 1e9 } }), 'layers is not a number from 1 to 48'],
    [tinyEncoder({ config: { num_attention_heads: 8 } }), 'multiple of 8'],
    [tinyEncoder({ config: { num_hidden_layers: 3 } }), 'layer.2.attention.self.query.weight is missing'],
    [tinyEncoder({ config: { vocab_size: 1e6 } }), 'is not 1000000 × 32'],
    [{ 'model.safetensors': undefined }, 'has no model.safetensors'],
    [{ 'tokenizer.json': json({ model: {} }) }, 'tokenizer.json is not understood'],
    [{ 'config.json': Buffer.from('<html>') }, 'not valid JSON'],
  ])('refuses what it cannot run, %#', async (changes, message) => {
    await expect(prepared({ ...tinyEncoder(), ...changes })).rejects.toThrow(message);
  });

  const weights = tinyEncoder()['model.safetensors'];
  const WORDS = 'embeddings.word_embeddings.weight';
  function withEntry(change) {
    const end = 8 + weights.readUInt32LE(0);
    const header = JSON.parse(weights.toString('utf8', 8, end));
    return safetensors({ ...header, [WORDS]: { ...header[WORDS], ...change } }, weights.subarray(end));
  }

  it.each([
    [Buffer.alloc(3), 'cut short'],
    [Buffer.alloc(64, 0xff), 'impossibly long'],
    [Buffer.concat([Buffer.from([0, 0, 0x41, 0, 0, 0, 0, 0]), Buffer.alloc(5e6)]), 'impossibly long'],
    [safetensors(null, Buffer.alloc(0)), 'not a JSON object'],
    [weights.subarray(0, -1), 'does not lie within the file'],
    [withEntry({ data_offsets: [0, 2 ** 40] }), 'does not lie within the file'],
    [withEntry({ data_offsets: null }), 'does not lie within the file'],
    [withEntry({ dtype: 'constructor' }), 'is not F32'],
    [Buffer.concat([weights.subarray(0, -4), Buffer.alloc(4, 0xff)]), 'not a finite number'],
    [Buffer.from('version https://git-lfs.github.com/spec/v1\noid sha256:0\n'), 'git lfs pull'],
  ])('refuses damaged weights, %#', async (bytes, message) => {
    await expect(prepared({ ...tinyEncoder(), 'model.safetensors': bytes })).rejects.toThrow(message);
  });
});

describe('a prepared file', () => {
  it('opens from an ArrayBuffer, and from bytes at any offset', async () => {
    const bytes = await prepared();
    const expected = (await loadEncoder(bytes.buffer)).encode('my card');
    expect((await loadEncoder(Buffer.concat([Buffer.alloc(1), bytes]).subarray(1))).encode('my card')).toEqual(
      expected,
    );
  });

  it('is refused when it is cut short or altered', async () => {
    const bytes = await prepared();
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: NAME_END, max: bytes.length - 1 }), async (at) => {
        await expect(loadEncoder(bytes.subarray(0, at))).rejects.toMatchObject({ code: 'bad-model' });
        await expect(loadEncoder(bytes.with(at, bytes[at] ^ 1))).rejects.toMatchObject({ code: 'bad-model' });
      }),
      { numRuns: 30 },
    );
    await expect(loadEncoder(bytes.with(15, 2))).rejects.toMatchObject({ code: 'newer-model' });
    await expect(loadEncoder(Buffer.from('text,label'))).rejects.toThrow('not a prepared encoder');
  });
});

it('reads only the start of a vast text', async () => {
  const encoder = await loadTiny();
  expect(encoder.encode('你好'.repeat(1e7))).toEqual(encoder.encode('你好'.repeat(100)));
});
