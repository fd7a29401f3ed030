/** A uniform's declaration, such as `float gain = 2.5`. The compilers drop the value, so it is read from the text. */
export interface InitialValue {
  type: string;
  /** With its brackets, if it is an array. */
  name: string;
  initial: string;
}

/** A control's default for an initial value such as `0.5`, `true` or `vec3(1, 0.5, 0)`. */
function annotationOf(type: string, initial: string): string | undefined {
  if (type === 'bool')
    return /^(true|false)$/.test(initial) ? `toggle = ${initial === 'true' ? 'on' : 'off'}` : undefined;
  const list = /^(?:\w*\s*[({])?([^(){}]*)[)}]?$/.exec(initial)?.[1].split(',') ?? [];
  const numbers = list.map((number) =>
    number.trim() ? Number(number.trim().replace(/(?<=[\d.])[fuh]$/i, '')) : NaN,
  );
  const [, size = '1'] = /^(?:[iu]?vec|float|u?int|half)([234])$/.exec(type) ?? [];
  const all = numbers.length === 1 ? Array<number>(Number(size)).fill(numbers[0]) : numbers;
  const isPlain = all.length === Number(size) && all.every(Number.isFinite) && !/mat|\dx\d/.test(type);
  return isPlain ? `= ${all.join(', ')}` : undefined;
}

/** Those of HLSL's globals and of the members of its constant buffers. */
export function hlslInitialValues(text: string): InitialValue[] {
  const pieces: string[] = [];
  /** For each open brace, whether what it holds is read. */
  const open: boolean[] = [];
  for (const piece of text.replace(/^[ \t]*#(.*\\\n)*.*/gm, '').split(/(?<=[{}])/)) {
    const isRead = open.at(-1) ?? true;
    if (isRead) pieces.push(piece);
    if (piece.endsWith('}')) open.pop();
    else open.push(isRead && /(=|^|,|\bcbuffer\b[^;]*)\s*\{$/.test(piece.slice(-200)));
    if (isRead && open.at(-1) === false) pieces.push(';');
  }
  const declaration =
    /(?:^|[;{}])\s*(?:uniform\s+)?((?:bool|float|half|u?int)\w*)\s+(\w+(?:\[\w*\])?)\s*(?::[^=;]*)?=([^;]+)/g;
  return [...pieces.join('').matchAll(declaration)].map(([, type, name, initial]) => ({
    type,
    name,
    initial: initial.trim(),
  }));
}

/** The controls' defaults, and a note for each value that cannot be one. `wgsl` tells which uniforms are used. */
export function defaultsOf(
  values: InitialValue[],
  wgsl: string,
): { annotations: Record<string, string>; notes: string[] } {
  const annotations: Record<string, string> = {};
  const notes: string[] = [];
  for (const { type, name: declarator, initial } of values) {
    const [name] = declarator.split('[');
    // Each branch of an #if may declare it.
    const isOnly = values.every((other) => other.name !== declarator || other.initial === initial);
    const annotation = isOnly && name === declarator && annotationOf(type, initial);
    if (annotation) annotations[name] = annotation;
    else if (new RegExp(`\\.${name}_?\\b`).test(wgsl))
      notes.push(
        `${name} does not start at its initial value, since ${isOnly ? 'that is not a plain number or vector' : 'it has several'}; set it yourself`,
      );
  }
  return { annotations, notes };
}
