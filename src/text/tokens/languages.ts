import { BagwiseError } from '../../base/errors.js';
import { quoted } from '../../base/phrases.js';

const CODES =
  'ar:arabic hy:armenian bg:bulgarian zh:chinese da:danish nl:dutch en:english fi:finnish fr:french de:german ' +
  'el:greek hi:hindi hu:hungarian id:indonesian ga:irish it:italian ja:japanese lt:lithuanian ne:nepali no:norwegian ' +
  'pt:portuguese ro:romanian ru:russian sr:serbian sl:slovenian es:spanish sv:swedish ta:tamil tr:turkish uk:ukrainian';

/** The name of a language that is given by its English name or its ISO 639-1 code, in any letter case. */
export function languageName(given: string): string | undefined {
  const wanted = given.toLowerCase();
  return CODES.split(' ')
    .map((pair) => pair.split(':'))
    .find((pair) => pair.includes(wanted))?.[1];
}

/** What `choices` holds for a language, or an error that lists the languages. */
export function forLanguage<T>(
  choices: Readonly<Record<string, T>>,
  given: string,
  flag: string,
  orElse: string = '',
): T {
  const found = choices[languageName(given) ?? ''];
  if (found !== undefined) return found;
  const names = Object.keys(choices).join(', ');
  throw new BagwiseError('bad-option', `${flag} has no language ${quoted(given)}. Choose one of ${names}${orElse}.`);
}
