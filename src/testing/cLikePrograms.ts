import { randomBelow, randomChoice, randomSource } from '../core/numbers';

// Random programs in the part of C that HLSL and GLSL share, each with its meaning as a JavaScript closure.
// All values are uint, so every result is exact.

type Cells = Record<string, number>;
interface State {
  locals: Cells;
  /** The global `g`, and the elements of the buffer `r` and of the group's array `s`. */
  shared: Cells;
}
interface Code<T> {
  text: string;
  run: (state: State) => T;
}
type Jump = 'break' | 'continue' | 'return' | undefined;
/** `run` gives the cells that hold it, and its name among them. */
type Target = Code<[Cells, string]>;
interface Callee {
  name: string;
  body: Code<Jump>;
}

export const BUFFER_LENGTH = 4;

const OPERATORS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': Math.imul,
  '^': (a, b) => a ^ b,
  '|': (a, b) => a | b,
};

class Writer {
  readonly callees: Callee[] = [];
  private loops = 0;

  constructor(private readonly random: () => number) {}

  private oneOf<T>(...makers: (() => T)[]): T {
    return randomChoice(this.random, makers)();
  }

  private target(depth: number): Target {
    const name = randomChoice(
      this.random,
      depth > 0 ? 'a b c g v.x v.y t r s'.split(' ') : ['a', 'b', 'c', 'g'],
    );
    const cellsOf = (state: State) => ('grs'.includes(name) ? state.shared : state.locals);
    if (!'trs'.includes(name)) return { text: name, run: (state) => [cellsOf(state), name] };
    const index = this.value(depth - 1);
    return {
      text: `${name}[${index.text} % ${BUFFER_LENGTH}u]`,
      run: (state) => [cellsOf(state), name + (index.run(state) % BUFFER_LENGTH)],
    };
  }

  private value(depth = 2): Code<number> {
    const read = (): Code<number> => {
      const { text, run } = this.target(depth);
      return { text, run: (state) => valueIn(run(state)) };
    };
    if (depth === 0) return read();
    const [left, right] = [this.value(depth - 1), this.value(depth - 1)];
    const [sign, apply] = randomChoice(this.random, Object.entries(OPERATORS));
    const number = randomBelow(this.random, 100);
    return this.oneOf<Code<number>>(
      read,
      () => ({ text: `(${left.text} + ${number}u)`, run: (state) => (left.run(state) + number) >>> 0 }),
      () => ({
        text: `(${left.text} ${sign} ${right.text})`,
        run: (state) => apply(left.run(state), right.run(state)) >>> 0,
      }),
      () => {
        const test = this.test(depth - 1);
        return {
          text: `(${test.text} ? ${left.text} : ${right.text})`,
          run: (state) => (test.run(state) ? left : right).run(state),
        };
      },
    );
  }

  private test(depth = 1): Code<boolean> {
    const [left, right] = [this.value(depth), this.value(depth)];
    return this.oneOf<Code<boolean>>(
      () => ({ text: `${left.text} < ${right.text}`, run: (state) => left.run(state) < right.run(state) }),
      () => ({
        text: `(${left.text} & 2u) == 0u || (${right.text} & 1u) != 0u`,
        run: (state) => (left.run(state) & 2) === 0 || (right.run(state) & 1) !== 0,
      }),
    );
  }

  private assignment(): Code<Jump> {
    const [to, other, value] = [this.target(1), this.target(1), this.value()];
    const [sign, apply] = randomChoice(this.random, Object.entries(OPERATORS));
    const set = (target: Target, state: State, number: number) => {
      const [cells, name] = target.run(state);
      cells[name] = number >>> 0;
      return undefined;
    };
    const callee = this.callees.length > 0 && randomChoice(this.random, this.callees);
    return this.oneOf<Code<Jump>>(
      () => ({ text: `${to.text} = ${value.text};`, run: (state) => set(to, state, value.run(state)) }),
      () => ({
        text: `${to.text} ${sign}= ${value.text};`,
        run: (state) => set(to, state, apply(valueIn(to.run(state)), value.run(state))),
      }),
      () => ({
        text: `{ uint old = ${to.text}; ${to.text} = ${value.text}; ${other.text} = old; }`,
        run(state) {
          const old = valueIn(to.run(state));
          set(to, state, value.run(state));
          return set(other, state, old);
        },
      }),
      () => ({
        text: 'v = v.yx;',
        run: ({ locals }) => void Object.assign(locals, { 'v.x': locals['v.y'], 'v.y': locals['v.x'] }),
      }),
      () => ({
        text: callee ? `c = ${callee.name}(${to.text}, b);` : 'c = b++;',
        run(state) {
          const { locals, shared } = state;
          if (!callee) return void Object.assign(locals, { c: locals.b, b: (locals.b + 1) >>> 0 });
          const inner = localsFrom(valueIn(to.run(state)), locals.b);
          callee.body.run({ locals: inner, shared });
          return void Object.assign(locals, { b: inner.b, c: resultOf(inner) });
        },
      }),
    );
  }

  private loop(depth: number): Code<Jump> {
    const count = `i${this.loops++}`;
    const body = this.block(depth - 1, true);
    return {
      text: this.oneOf(
        () => `for (uint ${count} = 0u; ${count} < 3u; ${count}++) ${body.text}`,
        () => `{ uint ${count} = 0u; while (${count}++ < 3u) ${body.text} }`,
        () => `{ uint ${count} = 0u; do ${body.text} while (++${count} < 3u); }`,
      ),
      run(state) {
        for (let turn = 0; turn < 3; turn++) {
          const jump = body.run(state);
          if (jump === 'break' || jump === 'return') return jump === 'return' ? jump : undefined;
        }
        return undefined;
      },
    };
  }

  private statement(depth: number, isInLoop: boolean): Code<Jump> {
    if (depth === 0 || this.random() < 0.4) return this.assignment();
    const [test, chooser] = [this.test(), this.value(1)];
    const branches = () => [this.block(depth - 1, isInLoop), this.block(depth - 1, isInLoop)];
    return this.oneOf<Code<Jump>>(
      () => this.loop(depth),
      () => {
        const [yes, no] = branches();
        return {
          text: `if (${test.text}) ${yes.text} else ${no.text}`,
          run: (state) => (test.run(state) ? yes : no).run(state),
        };
      },
      () => {
        const [low, high] = branches();
        return {
          text: `switch (${chooser.text} & 3u) { case 0u: case 2u: ${low.text} break; default: ${high.text} break; }`,
          run(state) {
            const jump = (chooser.run(state) & 1 ? high : low).run(state);
            return jump === 'break' ? undefined : jump;
          },
        };
      },
      () => {
        const jump = randomChoice<Jump>(this.random, isInLoop ? ['break', 'continue', 'return'] : ['return']);
        return {
          text: `if (${test.text}) ${jump === 'return' ? RETURN : `${jump};`}`,
          run: (state) => (test.run(state) ? jump : undefined),
        };
      },
    );
  }

  block(depth: number, isInLoop = false): Code<Jump> {
    const statements = Array.from({ length: 1 + randomBelow(this.random, 2) + depth }, () =>
      this.statement(depth, isInLoop),
    );
    return {
      text: `{\n${statements.map(({ text }) => text).join('\n')}\n}`,
      run: (state) => statements.reduce<Jump>((jump, { run }) => jump ?? run(state), undefined),
    };
  }
}

const valueIn = ([cells, name]: [Cells, string]) => cells[name];

const LOCALS = 'uint c = a ^ b; PAIR v = PAIR(a, 7u); uint t[4]; t[0] = a; t[1] = b; t[2] = c; t[3] = 5u;';
function localsFrom(a: number, b: number): Cells {
  const c = (a ^ b) >>> 0;
  return { a, b, c, 'v.x': a, 'v.y': 7, t0: a, t1: b, t2: c, t3: 5 };
}

const RETURN = 'return a + 3u * c + 5u * v.x + v.y + t[1];';
const resultOf = (locals: Cells) =>
  (locals.a + 3 * locals.c + 5 * locals['v.x'] + locals['v.y'] + locals.t1) >>> 0;

/**
 * `functions` need `PAIR`, `g`, `r` and `s` to be declared, and `main` is the body of an entry point.
 * `expected` is what the buffer `r` holds afterwards, if it starts as `start`.
 */
export function cLikeProgram(
  seed: number,
  start: number[],
): { functions: string; main: string; expected: number[] } {
  const writer = new Writer(randomSource(seed));
  for (const name of ['inner', 'middle', 'outer']) writer.callees.push({ name, body: writer.block(2) });
  const shared: Cells = { g: start[0] };
  start.forEach((value, index) => Object.assign(shared, { [`r${index}`]: value, [`s${index}`]: 0 }));
  let b = start[1];
  for (const [index, { body }] of writer.callees.entries()) {
    const locals = localsFrom(shared.r2, b);
    body.run({ locals, shared });
    b = locals.b;
    shared[`r${index}`] = (shared[`r${index}`] + resultOf(locals)) >>> 0;
  }
  const calls = writer.callees.map(({ name }, index) => `c = ${name}(r[2], b); r[${index}] += c;`);
  return {
    functions: writer.callees
      .map(({ name, body }) => `uint ${name}(uint a, inout uint b) { ${LOCALS} ${body.text} ${RETURN} }`)
      .join('\n'),
    main: `s[0] = s[1] = s[2] = s[3] = 0u; g = r[0]; uint b = r[1], c; ${calls.join(' ')} r[3] += b + g + s[0];`,
    expected: [shared.r0, shared.r1, shared.r2, (shared.r3 + b + shared.g + shared.s0) >>> 0],
  };
}
