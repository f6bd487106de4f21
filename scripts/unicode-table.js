// Writes src/text/tokens/unicode-table.ts. Saved models depend on that table: another Unicode version needs a new table
// beside it and a new tokeniser version.
import { writeFileSync } from 'node:fs';

const VERSION = '16.0.0';
const [SPACE, WORD, MARK, SINGLE, SYMBOL, IGNORABLE, UNUSED] = [0, 1, 2, 3, 4, 5, 6];

const classes = new Uint8Array(0x110000).fill(SYMBOL);

async function assign(property, kind, applies = () => true) {
  const { default: points } = await import(`@unicode/unicode-${VERSION}/${property}/code-points.mjs`);
  for (const point of points) if (applies(point)) classes[point] = kind;
}

const isWord = (point) => classes[point] === WORD;
for (const category of ['Unassigned', 'Surrogate']) await assign(`General_Category/${category}`, UNUSED);
await assign('General_Category/Private_Use', UNUSED, (point) => point > 0xffff);
await assign('General_Category/Control', SPACE);
await assign('Binary_Property/White_Space', SPACE);
for (const category of ['Letter', 'Number']) await assign(`General_Category/${category}`, WORD);
await assign('General_Category/Mark', MARK);
for (const script of ['Thai', 'Lao', 'Khmer', 'Myanmar']) await assign(`Script/${script}`, SINGLE, isWord);
// The extensions add signs that these scripts share, such as the long vowel mark.
for (const script of ['Han', 'Hiragana', 'Katakana']) await assign(`Script_Extensions/${script}`, SINGLE, isWord);
await assign('Binary_Property/Extended_Pictographic', SINGLE, (point) => !isWord(point));
await assign('Binary_Property/Default_Ignorable_Code_Point', IGNORABLE);
classes[0x200b] = UNUSED;

let runs = '';
for (let start = 0, end = 1; start < classes.length; start = end++) {
  while (classes[end] === classes[start]) end++;
  runs += 'ABCDEFG'[classes[start]] + (end - start === 1 ? '' : (end - start).toString(36));
}
const lines = runs.match(/.{1,112}/g).map((line) => `  '${line}'`);
writeFileSync(
  'src/text/tokens/unicode-table.ts',
  `// Written by scripts/unicode-table.js from the Unicode Character Database ${VERSION}.

/** Runs of code points: a capital for the class (A is 0), then the length in base 36 unless it is 1. */
export const CLASS_RUNS: string =
${lines.join(' +\n')};
`,
);
