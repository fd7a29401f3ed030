// Emscripten's calling conventions as plain closures. tools/build/basisTranscoder.ts puts them in the place of eval.

/** How Emscripten passes one C++ type. */
interface WireType {
  isVoid?: boolean;
  argPackAdvance: number;
  toWireType(destructors: unknown[], value: unknown): unknown;
  fromWireType(wired: unknown): unknown;
  readValueFromPointer(pointer: number): unknown;
}

type Callable = (...values: unknown[]) => unknown;

/** Wraps a C++ function. Its types are those of the result, of `this`, and of each argument. */
export function callIntoWasm(
  [result, self, ...parameters]: WireType[],
  isMethod: boolean,
  invoke: Callable,
  target: number,
  runDestructors: (destructors: unknown[]) => void,
): Callable {
  return function (this: unknown, ...values) {
    const destructors: unknown[] = [];
    const wired = parameters.map((type, at) => type.toWireType(destructors, values[at]));
    if (isMethod) wired.unshift(self.toWireType(destructors, this));
    const returned = invoke(target, ...wired);
    runDestructors(destructors);
    return result.fromWireType(returned);
  };
}

const CONSTRUCTOR = 1;

/** Lets C++ call a JavaScript method or constructor, with arguments that lie in a row in its memory. */
export function callFromWasm(
  result: WireType,
  parameters: WireType[],
  kind: number,
  giveBack: (type: WireType, destructors: number, value: unknown) => unknown,
): (self: unknown, callee: Callable, destructors: number, pointer: number) => unknown {
  return (self, callee, destructors, pointer) => {
    const values: unknown[] = [];
    for (const type of parameters) {
      values.push(type.readValueFromPointer(pointer));
      pointer += type.argPackAdvance;
    }
    const returned: unknown =
      kind === CONSTRUCTOR ? Reflect.construct(callee, values) : callee.apply(self, values);
    return result.isVoid ? undefined : giveBack(result, destructors, returned);
  };
}
