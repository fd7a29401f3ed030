import { stdWgsl, validWgslIdent } from 'wesl/core';

/** A member's name. One that WGSL reserves takes a trailing underscore, which set-ups and controls leave out. */
export function memberName(name: string): string {
  const spelt = name.replace(/^_(_+|$)/, 'x$&');
  return validWgslIdent(spelt) ? spelt : `${spelt}_`;
}

/** Hands out the names of a module's declarations. */
export class Names {
  readonly taken = new Set<string>();

  /** `name` itself, unless that is taken or would hide one of WGSL's built-ins. */
  claim(name: string): string {
    const wanted = stdWgsl(name) ? `${name}_` : memberName(name);
    let free = wanted;
    for (let count = 2; this.taken.has(free); count++) free = `${wanted}${count}`;
    this.taken.add(free);
    return free;
  }
}
