import { InputError } from '../../core/errors';
import { Faces } from './faces';
import { checkMeshSize, type Mesh } from './mesh';
import { numberOf } from './words';

// Wavefront OBJ, by appendix B1 of the Advanced Visualizer manual. Only `v` and `f` matter here.

/** Decoded a piece at a time, since a large file is longer than a string can be. */
const PIECE_BYTES = 2 ** 22;
const MAX_LINE_CHARACTERS = 2 ** 24;

/** Calls `visit` with each line and its number. A backslash at the end of a line joins it to the next. */
function forEachLine(
  bytes: Uint8Array,
  progress: (share: number) => void,
  visit: (line: string, number: number) => void,
): void {
  const decoder = new TextDecoder();
  let [rest, joined, number] = ['', '', 0];
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const more = at + PIECE_BYTES < bytes.length;
    const text = rest + decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: more });
    const lines = text.split(more ? /\r\n|\n|\r(?!$)/ : /\r\n|\n|\r/);
    rest = more ? lines.pop()! : '';
    for (const line of lines) {
      const comment = line.indexOf('#');
      const content = (comment < 0 ? line : line.slice(0, comment)).trim();
      number++;
      if (content.endsWith('\\')) {
        joined += `${content.slice(0, -1)} `;
      } else {
        visit(joined ? (joined + content).trim() : content, number);
        joined = '';
      }
    }
    if (rest.length + joined.length > MAX_LINE_CHARACTERS) {
      throw new InputError(`line ${number + 1} has more than the limit of ${MAX_LINE_CHARACTERS} characters`);
    }
    progress(Math.min(1, (at + PIECE_BYTES) / bytes.length));
  }
  visit(joined.trim(), number);
}

export function decodeObj(bytes: Uint8Array, progress: (share: number) => void): Mesh {
  const positions: number[] = [];
  const faces = new Faces();
  // A face may name vertices that come later, so the highest is checked at the end.
  let highest = { index: -1, line: 0 };

  function cornerOf(word: string, line: number): number {
    const slash = word.indexOf('/');
    const written = Number(slash < 0 ? word : word.slice(0, slash));
    if (!Number.isInteger(written))
      throw new InputError(`line ${line}: "${word.slice(0, 40)}" is not a vertex number`);
    const index = written > 0 ? written - 1 : positions.length / 3 + written;
    if (written === 0 || index < 0) throw new InputError(`line ${line}: vertex ${written} is out of range`);
    if (index > highest.index) highest = { index, line };
    return index;
  }

  forEachLine(bytes, progress, (text, line) => {
    if (!/^[vf](\s|$)/i.test(text)) return;
    const words = text.split(/\s+/);
    if (words[0].toLowerCase() === 'v') {
      if (words.length < 4) throw new InputError(`line ${line}: a vertex needs three numbers`);
      const place = () => `line ${line}`;
      positions.push(numberOf(words[1], place), numberOf(words[2], place), numberOf(words[3], place));
      checkMeshSize(positions.length / 3, 0);
    } else {
      faces.add(words.slice(1).map((word) => cornerOf(word, line)));
    }
  });

  const vertexCount = positions.length / 3;
  if (highest.index >= vertexCount) {
    throw new InputError(
      `line ${highest.line}: vertex ${highest.index + 1} is out of range; the file has ${vertexCount}`,
    );
  }
  return faces.toMesh(positions);
}
