/**
 * Remembers the results of a pure function for its most recent arguments, compared by identity.
 * A table that comes back as the same object is not uploaded again.
 */
export function memo<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
  capacity = 2,
): (...args: Args) => Result {
  let recent: { args: Args; result: Result }[] = [];
  return (...args) => {
    const entry = recent.find(
      (old) => old.args.length === args.length && old.args.every((arg, i) => Object.is(arg, args[i])),
    ) ?? { args, result: compute(...args) };
    recent = [entry, ...recent.filter((old) => old !== entry)].slice(0, capacity);
    return entry.result;
  };
}
