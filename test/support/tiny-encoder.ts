// Made-up encoders of a few thousand random weights, laid out as sentence-transformers lays out real ones.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadEncoder } from '../../src/encoder/encoder.js';
import { prepare } from '../../src/encoder/prepare.js';

const WIDTH = 32;
const INNER = 48;
const HEADS = 2;
const POSITIONS = 130;
const WORDS = 'the my card parcel refund not arrived where is lost money back query good bad'.split(' ');
const CHARACTERS = [...'abcdefghijklmnopqrstuvwxyz0123456789.,!?:[]你好'];

const special = (names) =>
  names.map((content, id) => ({
    id,
    content,
    special: true,
    single_word: false,
    lstrip: false,
    rstrip: false,
    normalized: false,
  }));

function wordPiece(specials, first, last) {
  const pieces = [...specials, ...WORDS, ...CHARACTERS, ...CHARACTERS.map((character) => `##${character}`)];
  return {
    added_tokens: special(specials),
    normalizer: { type: 'BertNormalizer', clean_text: true, handle_chinese_chars: true, lowercase: true },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', cls: [first, pieces.indexOf(first)], sep: [last, pieces.indexOf(last)] },
    decoder: null,
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      max_input_chars_per_word: 100,
      vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])),
    },
  };
}

function unigram() {
  const specials = ['<s>', '<pad>', '</s>', '<unk>', '<mask>'];
  const pieces = [...WORDS.map((word) => `▁${word}`), 'ar', 'ed', 'rr', '▁', ...CHARACTERS];
  return {
    added_tokens: special(specials),
    normalizer: null,
    pre_tokenizer: {
      type: 'Sequence',
      pretokenizers: [{ type: 'WhitespaceSplit' }, { type: 'Metaspace', replacement: '▁', add_prefix_space: true }],
    },
    post_processor: { type: 'BertProcessing', cls: ['<s>', 0], sep: ['</s>', 2] },
    decoder: null,
    model: {
      type: 'Unigram',
      unk_id: 3,
      vocab: [...specials.map((piece) => [piece, 0]), ...pieces.map((piece, at) => [piece, -2 - at / 10])],
    },
  };
}

export const TOKENIZERS = {
  bert: wordPiece(['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'], '[CLS]', '[SEP]'),
  mpnet: wordPiece(['<s>', '<pad>', '</s>', '[UNK]', '<mask>'], '<s>', '</s>'),
  'xlm-roberta': unigram(),
};

function shapesOf(type, vocabulary) {
  const linear = (name, outputs, inputs) => ({ [`${name}.weight`]: [outputs, inputs], [`${name}.bias`]: [outputs] });
  const norm = (name) => ({ [`${name}.LayerNorm.weight`]: [WIDTH], [`${name}.LayerNorm.bias`]: [WIDTH] });
  const isMpnet = type === 'mpnet';
  const attention = isMpnet
    ? ['attn.q', 'attn.k', 'attn.v', 'attn.o']
    : ['self.query', 'self.key', 'self.value', 'output.dense'];
  return Object.assign(
    {
      'embeddings.word_embeddings.weight': [vocabulary, WIDTH],
      'embeddings.position_embeddings.weight': [POSITIONS, WIDTH],
      ...norm('embeddings'),
      ...linear('pooler.dense', WIDTH, WIDTH),
    },
    isMpnet
      ? { 'encoder.relative_attention_bias.weight': [32, HEADS] }
      : { 'embeddings.token_type_embeddings.weight': [2, WIDTH] },
    ...['encoder.layer.0', 'encoder.layer.1'].flatMap((layer) => [
      ...attention.map((name) => linear(`${layer}.attention.${name}`, WIDTH, WIDTH)),
      norm(`${layer}.attention${isMpnet ? '' : '.output'}`),
      linear(`${layer}.intermediate.dense`, INNER, WIDTH),
      linear(`${layer}.output.dense`, WIDTH, INNER),
      norm(`${layer}.output`),
    ]),
  );
}

/** Every weight is a small multiple of 1/256, which all three types hold exactly. */
function bytesOf(floats, dtype) {
  const words = new Uint32Array(floats.buffer);
  const toHalf = (bits) =>
    bits << 1 === 0 ? 0 : ((bits >>> 16) & 0x8000) | (((bits & 0x7fffffff) >>> 13) - (112 << 10));
  return Buffer.from(
    dtype === 'F32' ? floats.buffer : Uint16Array.from(words, dtype === 'F16' ? toHalf : (bits) => bits >>> 16).buffer,
  );
}

export function safetensors(header, data) {
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeUInt32LE(json.length);
  return Buffer.concat([length, json, data]);
}

function weightsOf(shapes, { seed, dtype, prefix }) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return ((state >>> 25) - 64) / 256;
  };
  const header = { __metadata__: { format: 'pt' } };
  const parts = [];
  let size = 0;
  for (const [name, shape] of Object.entries(shapes)) {
    const scale = /word_embeddings|relative/.test(name) ? 8 : 1;
    const draw = name.endsWith('LayerNorm.weight')
      ? () => 1 + (4 * Math.round(next() * 32)) / 128
      : () => scale * next();
    const bytes = bytesOf(Float32Array.from({ length: shape[0] * (shape[1] ?? 1) }, draw), dtype);
    header[prefix + name] = { dtype, shape, data_offsets: [size, size + bytes.length] };
    parts.push(bytes);
    size += bytes.length;
  }
  return safetensors(header, Buffer.concat(parts));
}

/** The files of a repository, by their paths. */
export function tinyEncoder({ type = 'bert', seed = 1, dtype = 'F32', prefix = '', config = {} } = {}) {
  const tokenizer = { version: '1.0', ...TOKENIZERS[type] };
  const vocabulary = Object.keys(tokenizer.model.vocab).length;
  const json = {
    'modules.json': [
      { idx: 0, name: '0', path: '', type: 'sentence_transformers.models.Transformer' },
      { idx: 1, name: '1', path: '1_Pooling', type: 'sentence_transformers.models.Pooling' },
    ],
    '1_Pooling/config.json': { word_embedding_dimension: WIDTH, pooling_mode_mean_tokens: true },
    'sentence_bert_config.json': { max_seq_length: 120, do_lower_case: false },
    'tokenizer.json': tokenizer,
    'config.json': {
      model_type: type,
      vocab_size: vocabulary,
      hidden_size: WIDTH,
      intermediate_size: INNER,
      num_hidden_layers: 2,
      num_attention_heads: HEADS,
      max_position_embeddings: POSITIONS,
      hidden_act: 'gelu',
      ...config,
    },
  };
  return {
    ...Object.fromEntries(Object.entries(json).map(([path, value]) => [path, Buffer.from(JSON.stringify(value))])),
    'model.safetensors': weightsOf(shapesOf(type, vocabulary), { seed, dtype, prefix }),
  };
}

export function writeFolder(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** The bytes of the prepared file for a repository's files. */
export function prepared(files = tinyEncoder(), name = 'tiny') {
  const open = async (path) =>
    files[path] && {
      name: path,
      size: files[path].length,
      read: async (start, length) => new Uint8Array(files[path].subarray(start, start + length)),
    };
  return prepare({ name, open });
}

export const loadTiny = async (options) => loadEncoder(await prepared(tinyEncoder(options)));
