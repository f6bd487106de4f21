import { expect, it } from 'vitest';
import { proseOf } from './markdown.js';

const PYTHON = 'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n    run()\nValueError: no';

it.each([
  ['fenced code', 'a\r\n```js\r\nlet x;\r\n```\r\nb', 'a <code> b'],
  ['a fence that never closes', 'a\n~~~\nlet x;', 'a <code>'],
  ['a fenced traceback', `a\n\`\`\`\n${PYTHON}\n\`\`\`\nb`, 'a <traceback> b'],
  ['a traceback of Python', `a\n${PYTHON}\nb`, 'a <traceback> b'],
  ['a traceback of JavaScript', 'a\nTypeError: no\r\n    at run (a.js:1:2)\r\n    at a.js:3:4\r\nb', 'a <traceback> b'],
  ['indented code', 'a\n\n    let x;\n\n    let y;\nb', 'a <code> b'],
  ['a nested list', '- a\n\n    - b', '- a - b'],
  ['a comment', 'a <!-- ``` \n --> b', 'a <comment> b'],
  ['links', 'see [the docs](https://example.com/a) or http://example.com', 'see [the docs](<link>) or <link>'],
  ['images', '![shot](a.png) <img src="b.png">', '<image> <image>'],
  ['prose', 'It fails\nat times (not always).\nSee `run()`.', 'It fails at times (not always). See `run()`.'],
])('reads %s', (_, markdown, prose) => {
  expect(proseOf(`\n${markdown}`).replace(/\s+/g, ' ').trim()).toBe(prose);
});

it('reads a title twice, where a body follows it', () => {
  expect(['Crash\n\nHelp', 'Crash\n'].map(proseOf)).toEqual(['Crash\nCrash\n\nHelp', 'Crash\n']);
});

it.each(['![', '![a](', '<img ', '`', ' ', '\t', 'at a', '\n'])('gets through a long run of %j', (piece) => {
  expect(proseOf(`${piece.repeat(200_000)}\n\`\`\``)).toContain('<code>');
});
