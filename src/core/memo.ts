/**
 * Remembers the results of a pure function for its most recent arguments, compared by identity unless `same` is given.
 * A table that comes back as the same object is not uploaded again.
 */
export function memo<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
  capacity = 2,
  same: (a: unknown, b: unknown) => boolean = Object.is,
): (...args: Args) => Result {
  let recent: { args: Args; result: Result }[] = [];
  return (...args) => {
    const entry = recent.find(
      (old) => old.args.length === args.length && old.args.every((arg, i) => same(arg, args[i])),
    ) ?? { args, result: compute(...args) };
    recent = [entry, ...recent.filter((old) => old !== entry)].slice(0, capacity);
    return entry.result;
  };
}

/** Compares lists and plain objects by what they hold, and all else, such as a field's data, by identity. */
export function alike(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (!isPlain(a) || !isPlain(b)) return false;
  const names = Object.keys(a);
  return (
    names.length === Object.keys(b).length && names.every((name) => name in b && alike(a[name], b[name]))
  );
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return (
    Array.isArray(value) || (value instanceof Object && Object.getPrototypeOf(value) === Object.prototype)
  );
}
