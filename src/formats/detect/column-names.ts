import type { Profile } from './column-profiles.js';

/** For each role, names in tiers: a name of the first tier settles the matter, while two of the second are ambiguous. */
export const NAMES = {
  text: [
    ['text'],
    [
      'body',
      'content',
      'contents',
      'message',
      'review',
      'comment',
      'sentence',
      'description',
      'document',
      'texts',
      'tweet',
      'utterance',
      'question',
      'query',
      'abstract',
      'article',
      'feedback',
      'comment text',
      'review text',
      'message text',
      'full text',
    ],
  ],
  label: [
    ['label', 'labels'],
    [
      'category',
      'categories',
      'class',
      'classes',
      'intent',
      'sentiment',
      'topic',
      'topics',
      'tag',
      'tags',
      'queue',
      'target',
      'polarity',
      'cats',
    ],
  ],
  id: [['id'], ['uuid']],
};

export const TITLES = ['subject', 'title', 'headline'];

/** A name without its letter case, its padding, or the difference between `a_b`, `a-b` and `a b`. */
export function plainName(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .trim();
}

export function isTitleName(name: string): boolean {
  return TITLES.includes(plainName(name));
}

/** What survey coders call their labels. Such a name counts only where the column's content agrees. */
export function isCodeName(name: string): boolean {
  return /^(codes?|coding|themes?)$/.test(plainName(name));
}

/** A name such as `caseID`, `user_id` or `Respondent`. `category_id` and `Class Index` are labels by number. */
export function isIdName(name: string): boolean {
  const words = plainName(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
  const owner =
    /^(.*?) ?(?:\b|(?<=case|user|resp|respondent|response|row|doc|item))(?:id|uuid|guid|index|idx|no\.?|nr\.?|number|#)$/.exec(
      words,
    )?.[1];
  if (owner === undefined) return /^(respondent|participant|annotator)$/.test(words);
  return roleOf(owner) !== 'label' && !isCodeName(owner) && words !== 'no';
}

/** What a column of this name holds, if the name is a known one. */
export function roleOf(name: string): string | undefined {
  const plain = plainName(name);
  return TITLES.includes(plain)
    ? 'title'
    : Object.entries(NAMES).find(([, tiers]) => tiers.flat().includes(plain))?.[0];
}

/** The columns whose names best suit a role. Mostly empty ones give way to their rivals. */
export function namedAs(role: keyof typeof NAMES, profiles: readonly Profile[]): Profile[] {
  const tiers = NAMES[role].map((names) => profiles.filter(({ name }) => names.includes(plainName(name))));
  const best = tiers.find((found) => found.length > 0) ?? [];
  const filled = best.filter(({ isMostlyEmpty }) => !isMostlyEmpty);
  return filled.length > 0 ? filled : best;
}
