import fc from 'fast-check';
import { expect, test } from 'vitest';
import { consoles } from './consoles';
import { layoutOf } from './layout';
import type { DetileParams } from './params';
import { detileParams, withDefaults } from './paramTable';
import { offsetStep, takeStep, widthStep } from './stepping';
import { formatNameOf } from './texels/elementFormats';

/** What the page does when one control moves. */
function move(params: DetileParams, name: keyof DetileParams, value: string | number): DetileParams {
  const moved = { ...params, [name]: value };
  return withDefaults({ ...moved, ...detileParams[name].follows?.(moved) });
}

test('lowering Mip levels under the current level takes the level with it', () => {
  expect(move(withDefaults({ mipLevels: 7, mipLevel: 5 }), 'mipLevels', 3).mipLevel).toBe(2);
});

test('any run of choices from the menus leaves a layout that the mode allows, in a format of the console', () => {
  const choices = fc.array(fc.tuple(fc.constantFrom('console', 'swizzleMode', 'showAs'), fc.nat()), {
    maxLength: 6,
  });
  const holds = fc.property(choices, (moves) => {
    let params = withDefaults({ mipLevels: 3, mipLevel: 2, layers: 2 });
    for (const [name, pick] of moves) {
      const { modes, formats } = consoles[params.console];
      const menu = { console: Object.keys(consoles), swizzleMode: modes, showAs: formats }[name];
      params = move(params, name, menu[pick % menu.length]);
      expect(params[name]).toBe(menu[pick % menu.length]);
      layoutOf(params);
      expect(consoles[params.console].formats).toContain(formatNameOf(params));
      expect(consoles[params.console].modes).toContain(params.swizzleMode);
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
});

test('steps keep the surface inside the file, and lead back to where they began', () => {
  const params = withDefaults({ swizzleMode: 'GAMECUBE', width: 64, height: 64 });
  const length = 64 * 64 * 4;
  const wider = { ...params, ...takeStep(params, widthStep(1), length) };
  expect(wider).toMatchObject({ width: 68, height: 60 });
  expect({ ...wider, ...takeStep(wider, widthStep(-1), length) }).toEqual(params);
  expect(takeStep(params, offsetStep(1, 'row'), length)).toMatchObject({ byteOffset: 1024, height: 60 });
  expect(takeStep(params, offsetStep(1, 'block'), 2 * length)).toMatchObject({ byteOffset: 64, height: 64 });
  expect(takeStep({ ...params, byteOffset: length - 1024 }, offsetStep(1, 'byte'), length)).toBeUndefined();
});
