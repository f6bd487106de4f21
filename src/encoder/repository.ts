// What the JSON files of a sentence-transformers repository say about its encoder.
import { BagwiseError } from '../base/errors.js';
import { option } from '../base/remedies.js';
import { type Architecture, flawOf, MOST_TOKENS } from './architecture.js';
import type { RandomAccess } from './safetensors.js';
import type { TextSettings } from './tokeniser.js';

/** A folder, or one commit on a hub. */
export interface Repository {
  /** A path, or `owner/name`. */
  readonly name: string;
  /** `undefined` if there is no such file. */
  open(path: string): Promise<RandomAccess | undefined>;
}

export interface RepositorySettings {
  readonly architecture: Architecture;
  readonly text: TextSettings;
  /** The bytes of `tokenizer.json`. */
  readonly tokenizer: Uint8Array;
  readonly weightsPath: string;
  readonly isMpnet: boolean;
  /** The rows of the tables of position and token type embeddings. */
  readonly positions: number;
  readonly types: number;
  /** The row of the first token's position. */
  readonly firstPosition: number;
}

type Json = Readonly<Record<string, unknown>>;

const MOST_JSON_BYTES = 2 ** 26;
const MODEL_TYPES = ['bert', 'xlm-roberta', 'mpnet'];
/** The E5 models were trained with this before every text, but none of their files says so. */
const E5 = { name: /\be5-(small|base|large)/i, prefix: 'query: ' };

// `Number` and `String` throw on some objects.
const textIn = (value: unknown): string => (typeof value === 'string' ? value : String(JSON.stringify(value)));
const numberIn = (value: unknown): number => Number(textIn(value));

export function unusable({ name }: Repository, why: string): BagwiseError {
  const remedy = `Name another encoder, or compute this one's vectors elsewhere and pass ${option('vectorColumn')}.`;
  return new BagwiseError('bad-input', `bagwise cannot run this encoder: ${why}. ${remedy}`, { file: name });
}

export async function openRequired(repository: Repository, path: string): Promise<RandomAccess> {
  const file = await repository.open(path);
  if (file === undefined) throw unusable(repository, `it has no ${path}`);
  return file;
}

async function readJson(file: RandomAccess): Promise<{ bytes: Uint8Array; json: Json }> {
  const bytes = await file.read(0, Math.min(file.size, MOST_JSON_BYTES));
  try {
    return { bytes, json: Object(JSON.parse(new TextDecoder().decode(bytes))) };
  } catch {
    const remedy = 'Download it again, or in a clone, run `git lfs pull`.';
    throw new BagwiseError('bad-input', `this is not valid JSON. ${remedy}`, { file: file.name });
  }
}

async function optionalJson(repository: Repository, path: string): Promise<Json | undefined> {
  const file = await repository.open(path);
  return file && (await readJson(file)).json;
}

/**
 * Checks that the modules are a transformer and a mean over tokens, and returns the transformer's folder. Without
 * `modules.json`, sentence-transformers assumes just those two.
 */
async function transformerFolder(repository: Repository): Promise<string> {
  const modules = await optionalJson(repository, 'modules.json');
  let transformer = '';
  for (const { type, path } of Object.values(modules ?? {}).map((module): Json => Object(module))) {
    const kind = textIn(type).split('.').at(-1);
    if (typeof path !== 'string' || !/^(\w[\w-]*)?$/.test(path)) throw unusable(repository, 'a module has an odd path');
    const folder = path === '' ? '' : `${path}/`;
    if (kind === 'Transformer') transformer = folder;
    else if (kind === 'Pooling') {
      const { json } = await readJson(await openRequired(repository, `${folder}config.json`));
      const switches = Object.keys(json).filter((key) => key.startsWith('pooling_mode_') && json[key] === true);
      const mode = [json.pooling_mode ?? switches].flat().map(textIn).join().replaceAll('pooling_mode_', '');
      if (mode !== 'mean' && mode !== 'mean_tokens') throw unusable(repository, `it pools by ${mode}, not by the mean`);
    } else if (kind !== 'Normalize') throw unusable(repository, `it has a module of the type ${kind}`);
  }
  return transformer;
}

async function prefixOf(repository: Repository): Promise<string> {
  const settings = await optionalJson(repository, 'config_sentence_transformers.json');
  const prompt: unknown = Object(settings?.prompts)[textIn(settings?.default_prompt_name)];
  if (typeof prompt === 'string') return prompt;
  return E5.name.test(repository.name.split(/[/\\]/).slice(-3).join('/')) ? E5.prefix : '';
}

/** Reads the small files, so that an encoder that cannot run is refused before its weights are fetched. */
export async function readSettings(repository: Repository): Promise<RepositorySettings> {
  const folder = await transformerFolder(repository);
  const { json: config } = await readJson(await openRequired(repository, `${folder}config.json`));
  const { model_type: type, hidden_act: activation = 'gelu', position_embedding_type: placing = 'absolute' } = config;
  if (!MODEL_TYPES.includes(type as string)) {
    throw unusable(repository, `its model_type is ${JSON.stringify(type)}, not one of ${MODEL_TYPES.join(', ')}`);
  }
  if (activation !== 'gelu') throw unusable(repository, `its hidden_act is ${JSON.stringify(activation)}`);
  if (placing !== 'absolute') throw unusable(repository, `its position_embedding_type is ${JSON.stringify(placing)}`);

  const sentence = await optionalJson(repository, `${folder}sentence_bert_config.json`);
  const positions = numberIn(config.max_position_embeddings);
  // RoBERTa and MPNet count positions from just after their padding token.
  const firstPosition = type === 'bert' ? 0 : 2;
  // Where its own file names no longest input, sentence-transformers takes the tokeniser's.
  const longest =
    sentence?.max_seq_length ?? (await optionalJson(repository, `${folder}tokenizer_config.json`))?.model_max_length;
  const architecture = {
    vocabulary: numberIn(config.vocab_size),
    width: numberIn(config.hidden_size),
    innerWidth: numberIn(config.intermediate_size),
    layers: numberIn(config.num_hidden_layers),
    heads: numberIn(config.num_attention_heads),
    maxTokens: Math.min(numberIn(longest ?? MOST_TOKENS), positions - firstPosition, MOST_TOKENS),
    epsilon: numberIn(config.layer_norm_eps ?? 1e-12),
  };
  const flaw = flawOf(architecture);
  if (flaw !== undefined) throw unusable(repository, flaw);
  return {
    architecture,
    text: { prefix: await prefixOf(repository), lowerCase: sentence?.do_lower_case === true },
    tokenizer: (await readJson(await openRequired(repository, `${folder}tokenizer.json`))).bytes,
    weightsPath: `${folder}model.safetensors`,
    isMpnet: type === 'mpnet',
    positions,
    types: numberIn(config.type_vocab_size ?? 2),
    firstPosition,
  };
}
