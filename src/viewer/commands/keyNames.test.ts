import { expect, test } from 'vitest';
import { keyOf } from './keyNames';

const PLAIN = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test.each([
  ['a letter', { key: 'g', code: 'KeyG' }, 'G'],
  ['a letter with Caps Lock on', { key: 'G', code: 'KeyG' }, 'G'],
  ['a shifted letter', { key: 'G', code: 'KeyG', shiftKey: true }, 'Shift+G'],
  ['Z on a German keyboard', { key: 'z', code: 'KeyY', ctrlKey: true }, 'Mod+Z'],
  ['? on a German keyboard', { key: '?', code: 'Minus', shiftKey: true }, '?'],
  ['] with AltGr on Windows', { key: ']', code: 'Digit9', ctrlKey: true, altKey: true }, ']'],
  ['a digit on a French keyboard', { key: '2', code: 'Digit2', shiftKey: true }, '2'],
  ['é on a French keyboard', { key: 'é', code: 'Digit2' }, 'é'],
  ['K on a Russian keyboard', { key: 'л', code: 'KeyK', ctrlKey: true }, 'Mod+K'],
  ['] on a Russian keyboard', { key: 'ъ', code: 'BracketRight' }, ']'],
  ["the browser's zoom", { key: '+', code: 'Equal', ctrlKey: true, shiftKey: true }, 'Mod++'],
  ["the browser's second tab", { key: '2', code: 'Digit2', altKey: true }, 'Alt+2'],
])('names %s', (_, press, name) => {
  expect(keyOf({ ...PLAIN, ...press }, false)).toBe(name);
});

test('takes ⌘ for Mod on a Mac, and leaves Ctrl to its text fields', () => {
  const press = { ...PLAIN, key: 'k', code: 'KeyK' };
  expect(keyOf({ ...press, metaKey: true }, true)).toBe('Mod+K');
  expect(keyOf({ ...press, ctrlKey: true }, true)).toBe('Other+K');
});
