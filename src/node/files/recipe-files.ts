import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { BagwiseError } from '../../base/errors.js';
import { pickOptions } from '../../base/options.js';
import { provideEncoders } from '../../encoder/lookup.js';
import { type RecipeOptions, TRAIN_OPTIONS } from '../../learn/options.js';
import { languageName } from '../../text/tokens/languages.js';
import { getEncoder } from '../encoders/get-encoder.js';
import { systemError } from '../system-error.js';

async function readText(file: string): Promise<string> {
  const { getBOMEncoding, TextDecoder } = await import('@exodus/bytes/encoding-lite.js');
  const bytes = await readFile(file).catch((error) => Promise.reject(systemError(error, file)));
  try {
    return `${new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes)}\n`;
  } catch {
    throw new BagwiseError('bad-encoding', 'this is not UTF-8 text. Save it as UTF-8.', { file });
  }
}

/** What `--rules`, `--stop-words` and `--encoder` name, which an output must not be. */
export function recipePathsOf(flags: object): string[] {
  const { rules, stopWords, encoder } = pickOptions(TRAIN_OPTIONS, flags);
  return [rules, stopWords, typeof encoder === 'string' && existsSync(encoder) && encoder].filter(
    (path) => typeof path === 'string',
  );
}

/** The training options among a command's flags, with the files that `--rules` and `--stop-words` name read in. */
export async function recipeOptionsOf(flags: object): Promise<RecipeOptions> {
  const options = pickOptions(TRAIN_OPTIONS, flags);
  const { rules, stopWords } = options;
  if (rules !== undefined) {
    options.rules = await readText(rules);
    // Checked here, where an error can name the file.
    (await import('../../text/rules.js')).parseRules(options.rules, rules);
  }
  if (
    typeof stopWords === 'string' &&
    languageName(stopWords) === undefined &&
    (existsSync(stopWords) || /[./\\]/.test(stopWords))
  ) {
    options.stopWords = await readText(stopWords);
  }
  if (typeof options.encoder === 'string') provideEncoders(getEncoder);
  return options;
}
