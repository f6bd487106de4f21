import { option } from '../../base/remedies.js';
import { forLanguage } from './languages.js';

type Stemmer = (word: string) => string;

/** Saved models depend on these stems, so package.json pins both packages to one version. */
const STEMMERS: Record<string, () => Promise<{ stemmer: Stemmer }>> = {
  arabic: () => import('@orama/stemmers/arabic'),
  armenian: () => import('@orama/stemmers/armenian'),
  bulgarian: () => import('@orama/stemmers/bulgarian'),
  danish: () => import('@orama/stemmers/danish'),
  dutch: () => import('@orama/stemmers/dutch'),
  english: () => import('./english-stemmer.js'),
  finnish: () => import('@orama/stemmers/finnish'),
  french: () => import('@orama/stemmers/french'),
  german: () => import('@orama/stemmers/german'),
  greek: () => import('@orama/stemmers/greek'),
  hindi: () => import('@orama/stemmers/indian'),
  hungarian: () => import('@orama/stemmers/hungarian'),
  indonesian: () => import('@orama/stemmers/indonesian'),
  irish: () => import('@orama/stemmers/irish'),
  italian: () => import('@orama/stemmers/italian'),
  lithuanian: () => import('@orama/stemmers/lithuanian'),
  nepali: () => import('@orama/stemmers/nepali'),
  norwegian: () => import('@orama/stemmers/norwegian'),
  portuguese: () => import('@orama/stemmers/portuguese'),
  romanian: () => import('@orama/stemmers/romanian'),
  russian: () => import('@orama/stemmers/russian'),
  serbian: () => import('@orama/stemmers/serbian'),
  spanish: () => import('@orama/stemmers/spanish'),
  swedish: () => import('@orama/stemmers/swedish'),
  tamil: () => import('@orama/stemmers/tamil'),
  turkish: () => import('@orama/stemmers/turkish'),
  ukrainian: () => import('@orama/stemmers/ukrainian'),
};

const MOST_CACHED = 2 ** 18;
/** Longer tokens are not words, and some stemmers are slow on them. */
const LONGEST_WORD = 64;

export async function loadStemmer(language: string): Promise<Stemmer> {
  const { stemmer } = await forLanguage(STEMMERS, language, option('stem'))();
  const stems = new Map<string, string>();
  return (word) => {
    if (word.length > LONGEST_WORD) return word;
    let stem = stems.get(word);
    if (stem === undefined) {
      stem = stemmer(word).toWellFormed() || word;
      if (stems.size < MOST_CACHED) stems.set(word, stem);
    }
    return stem;
  };
}
