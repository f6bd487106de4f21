import { BagwiseError, locate } from '../../base/errors.js';
import { checkLimit, pastLimit } from '../../base/limits.js';
import { reasonOf } from '../../base/phrases.js';
import { isObject, NESTING_LIMIT } from './members.js';

const SPLIT = 'Split it into several files, or save the rows as JSON Lines or CSV.';

export const YAML_LIMIT = { most: 2 ** 24, what: 'characters in a YAML file', remedy: SPLIT };

/** The parser spends about 400 bytes on each. Rasa's block of examples is one value, however long. */
const TOKEN_LIMIT = { most: 1_000_000, what: 'values, marks and line breaks in a YAML file', remedy: SPLIT };

/** A YAML document as the text of a JSON object or array. */
export async function yamlAsJson(yaml: string, file: string): Promise<string> {
  const { Lexer, parseAllDocuments } = await import('yaml');
  try {
    let tokens = 0;
    let depth = 0;
    for (const token of new Lexer().lex(yaml)) {
      checkLimit(++tokens, TOKEN_LIMIT);
      if (token === '[' || token === '{') checkLimit(++depth, NESTING_LIMIT);
      else if (token === ']' || token === '}') depth--;
    }
    // The failsafe schema leaves every value a string, so an intent called `no` or `1.10` keeps its name.
    const documents = parseAllDocuments(yaml, {
      schema: 'failsafe',
      logLevel: 'error',
      prettyErrors: false,
      uniqueKeys: false,
    });
    for (const { errors } of documents) if (errors.length > 0) throw errors[0];
    const values = documents.map((document): unknown => document.toJS()).filter(Boolean);
    // Snips has a document for each intent.
    const value =
      values.length > 1 ? { intents: values.flatMap((one) => (isObject(one) && one.nlu) || one) } : values[0];
    return typeof value === 'object' && value !== null ? JSON.stringify(value) : '[]';
  } catch (error) {
    if (error instanceof BagwiseError) throw locate(error, { file });
    // Levels that are set off by indentation show only when the parser runs out of stack.
    if (/call stack/.test(reasonOf(error))) throw locate(pastLimit(NESTING_LIMIT), { file });
    const at = (error as { pos?: number[] }).pos?.[0];
    const line = at === undefined ? undefined : yaml.slice(0, at).split('\n').length;
    throw new BagwiseError('bad-input', `this is not valid YAML (${reasonOf(error)}). Correct it.`, { file, line });
  }
}
