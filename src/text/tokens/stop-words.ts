import { byCodePoint } from '../../base/labels.js';
import { option } from '../../base/remedies.js';
import { createAnalyser } from '../analyser.js';
import type { TextSettings } from '../options.js';
import { forLanguage } from './languages.js';

const STOP_WORDS: Record<string, () => Promise<{ stopwords: string[] }>> = {
  arabic: () => import('@orama/stopwords/arabic'),
  armenian: () => import('@orama/stopwords/armenian'),
  bulgarian: () => import('@orama/stopwords/bulgarian'),
  chinese: () => import('@orama/stopwords/mandarin'),
  danish: () => import('@orama/stopwords/danish'),
  dutch: () => import('@orama/stopwords/dutch'),
  english: () => import('@orama/stopwords/english'),
  finnish: () => import('@orama/stopwords/finnish'),
  french: () => import('@orama/stopwords/french'),
  german: () => import('@orama/stopwords/german'),
  greek: () => import('@orama/stopwords/greek'),
  hindi: () => import('@orama/stopwords/indian'),
  hungarian: () => import('@orama/stopwords/hungarian'),
  indonesian: () => import('@orama/stopwords/indonesian'),
  irish: () => import('@orama/stopwords/irish'),
  italian: () => import('@orama/stopwords/italian'),
  japanese: () => import('@orama/stopwords/japanese'),
  lithuanian: () => import('@orama/stopwords/lithuanian'),
  nepali: () => import('@orama/stopwords/nepali'),
  norwegian: () => import('@orama/stopwords/norwegian'),
  portuguese: () => import('@orama/stopwords/portuguese'),
  romanian: () => import('@orama/stopwords/romanian'),
  russian: () => import('@orama/stopwords/russian'),
  serbian: () => import('@orama/stopwords/serbian'),
  slovenian: () => import('@orama/stopwords/slovenian'),
  spanish: () => import('@orama/stopwords/spanish'),
  swedish: () => import('@orama/stopwords/swedish'),
  tamil: () => import('@orama/stopwords/tamil'),
  turkish: () => import('@orama/stopwords/turkish'),
  ukrainian: () => import('@orama/stopwords/ukrainian'),
};

async function wordsOf(given: string | readonly string[]): Promise<readonly string[]> {
  if (typeof given !== 'string') return given;
  if (/[\s,]/.test(given)) return given.replace(/^[ \t]*#.*/gm, '').split(/[\s,]+/);
  return (await forLanguage(STOP_WORDS, given, option('stopWords'), ', or a file of words')()).stopwords;
}

/** The tokens of a language's stop words, of a list, or of a file's content, as the model's tokeniser sees them. */
export async function stopTokens(given: string | readonly string[], settings: TextSettings): Promise<string[]> {
  const analyser = await createAnalyser({ ...settings, stem: undefined, stopWords: undefined, rules: undefined });
  const tokens = (await wordsOf(given)).flatMap((word) => [...analyser.tokens(analyser.fold(word))]);
  return [...new Set(tokens.map((token) => token.text))].sort(byCodePoint);
}
