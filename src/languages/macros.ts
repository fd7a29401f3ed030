import { InputError } from '../core/errors';
import { replaceIn, textOf, type Line } from './listing';

/** A compiler's message, with advice if it is about an unknown name that looks like a macro. */
export function withMacroAdvice(message: string): string {
  const name = /^(?:undefined identifier )?'([A-Z][A-Z\d_]{2,})'(?:: undeclared identifier|\.)$/.exec(
    message,
  )?.[1];
  return name
    ? `${name} is not defined. If the host defines it, add it to the macros (--define ${name}=VALUE)`
    : message;
}

/**
 * The `#define` lines for the user's macros, and the source to go with them.
 * A macro that is named after a specialisation constant sets that constant's value instead.
 */
export function applyMacros(
  source: Line[],
  defines: Record<string, string>,
): { macros: Line[]; source: Line[] } {
  const macros: Line[] = [];
  for (const [name, value] of Object.entries(defines)) {
    if (!/^[A-Za-z_]\w*(\([\w, ]*\))?$/.test(name) || /[\r\n]/.test(value))
      throw new InputError(`"${name}=${value}" cannot be a macro`);
    const constant =
      /^\w+$/.test(name) &&
      new RegExp(`((?:constant_id|SpecializationConstant)[^;]*?\\bconst\\s+\\w+\\s+${name}\\s*=)[^;]*`, 'g');
    if (constant && constant.test(textOf(source)))
      source = replaceIn(source, constant, (_, start) => `${start} ${value}`);
    else macros.push({ text: `#define ${name} ${value}` });
  }
  return { macros, source };
}
