// Chatbot tools keep a list of examples under each intent. Rasa, nlp.js, Watson, Snips and Dialogflow differ only in names.

import { isObject, type JsonObject, textIn } from './members.js';

const NAME_KEYS = ['intent', 'tag', 'label', 'displayName', 'name', 'category'];
const EXAMPLE_KEYS = ['utterances', 'patterns', 'examples', 'trainingPhrases'];
/** Elsewhere a list under one of these may be the parts of one text. */
const KEYS_AMONG_INTENTS = [
  ...EXAMPLE_KEYS,
  'samples',
  'phrases',
  'sentences',
  'questions',
  'queries',
  'texts',
  'text',
];

/** Rasa marks an entity as `[Berlin](city)` or `[Berlin]{"entity": "city"}`. */
const ENTITY = /\[([^[\]]+)\](?:\([^()]*\)|\{[^{}]*\}|\[\{[^[\]]*\}\])/g;

function textOf(example: unknown): string {
  if (!isObject(example)) return textIn(example);
  const parts = example.parts ?? example.data;
  if (Array.isArray(parts)) return parts.map((part) => (isObject(part) ? textIn(part.text) : '')).join('');
  return textIn(example.text ?? example.utterance);
}

/** Rasa writes the examples as one string, with a dash before each. */
function examplesIn(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (typeof value !== 'string' || !/^\s*- /.test(value)) return undefined;
  return value.split('\n').flatMap((line) => /^\s*- (.*)/.exec(line)?.[1] ?? []);
}

export function intentRows(label: unknown, examples: readonly unknown[]): JsonObject[] {
  const texts = examples.map((example) => textOf(example).replace(ENTITY, '$1').trim());
  return texts.flatMap((text) => (text === '' ? [] : { text, label }));
}

/** The rows of an object that is one intent with its examples. */
export function rowsOfIntent(value: unknown, isAmongIntents: boolean): JsonObject[] | undefined {
  if (!isObject(value) || typeof value.text === 'string') return undefined;
  const name = NAME_KEYS.map((key) => value[key]).find((found) => ['string', 'number'].includes(typeof found));
  const examples = (isAmongIntents ? KEYS_AMONG_INTENTS : EXAMPLE_KEYS)
    .map((key) => examplesIn(value[key]))
    .find(Boolean);
  return name === undefined || examples === undefined ? undefined : intentRows(name, examples);
}

/** The rows of a list or a map of intents. Rasa's synonyms, patterns and look-up tables stand among them, and are no rows. */
export function rowsOfIntents(value: unknown, isNamedIntents: boolean): JsonObject[] | undefined {
  const named = isObject(value)
    ? Object.entries(value).map(([intent, one]) => ({ intent, ...(isObject(one) && one) }))
    : value;
  if (!Array.isArray(named)) return undefined;
  const rows = named.map((one) => rowsOfIntent(one, isNamedIntents));
  return rows.some(Boolean) ? rows.flatMap((some) => some ?? []) : undefined;
}
