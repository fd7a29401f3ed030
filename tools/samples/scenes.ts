import { randomSource } from '../../src/core/numbers';
import type { Colour, Point, Raster, Surface } from './raster';

const GROUND = -1.7;

const moved = (colour: Colour, [dx, dy, dz]: Point): Surface => ({
  colour,
  before: ([x, y, z]) => [x - dx, y - dy, z - dz],
});

/** A hanging line. Its middle sways by `sway` metres a frame. */
function cable(raster: Raster, from: Point, to: Point, sag: number, sway: number): void {
  const PIECES = 32;
  const at = (t: number) =>
    from.map(
      (value, axis) => value + (to[axis] - value) * t - (axis === 1 ? 4 * sag * t * (1 - t) : 0),
    ) as Point;
  for (let piece = 0; piece < PIECES; piece++) {
    const swing = sway * Math.sin((Math.PI * (piece + 0.5)) / PIECES);
    raster.rod(
      at(piece / PIECES),
      at((piece + 1) / PIECES),
      0.012,
      moved([30, 30, 36], [swing / 2, swing, 0]),
    );
  }
}

/** A bare tree whose outer twigs move most in the wind. */
function tree(raster: Raster, foot: Point, height: number, start: number): void {
  const random = randomSource(start);
  const grow = (from: Point, angle: number, length: number, radius: number, depth: number) => {
    const to: Point = [
      from[0] + length * Math.sin(angle),
      from[1] + length * Math.cos(angle),
      from[2] + (random() - 0.5) * length,
    ];
    const bark: Colour = [74, 54, 44];
    raster.rod(
      from,
      to,
      radius,
      depth < 2 ? { colour: bark } : moved(bark, [0.035 * depth, -0.02 * depth * angle, 0]),
    );
    if (depth === 5) return;
    for (const turn of [-0.45, 0.45])
      grow(
        to,
        angle + turn + (random() - 0.5) * 0.5,
        length * (0.62 + 0.2 * random()),
        radius * 0.55,
        depth + 1,
      );
  };
  grow(foot, 0.05, height / 3.2, height / 45, 0);
}

function hills(raster: Raster, z: number, height: number, colour: Colour): void {
  const top = (x: number) =>
    height * (0.55 + 0.3 * Math.sin((x / z) * 5 + z) + 0.15 * Math.sin((x / z) * 13));
  for (let x = -1.2 * z, step = z / 40; x < 1.2 * z; x += step) {
    // prettier-ignore
    raster.polygon([[x, GROUND, z], [x + step, GROUND, z], [x + step, top(x + step), z], [x, top(x), z]], { colour });
  }
}

function latticeMast(raster: Raster, [x, , z]: Point, height: number): void {
  const BAYS = 7;
  const leg = (side: number, bay: number): Point => [
    x + side * (2.6 - (2.2 * bay) / BAYS),
    GROUND + (height * bay) / BAYS,
    z,
  ];
  for (let bay = 0; bay < BAYS; bay++) {
    for (const side of [-1, 1]) {
      const steel: Surface = { colour: bay % 2 ? [235, 235, 235] : [205, 60, 50] };
      raster.rod(leg(side, bay), leg(side, bay + 1), 0.12, steel);
      raster.rod(leg(side, bay), leg(-side, bay + 1), 0.05, steel);
    }
  }
  raster.rod(leg(0, BAYS), leg(0, BAYS + 1.3), 0.08, { colour: [60, 60, 60] });
}

function windTurbine(raster: Raster, hub: Point, blade: number): void {
  const colour: Colour = [245, 245, 245];
  raster.rod([hub[0], GROUND, hub[2] + 1], [hub[0], hub[1], hub[2] + 1], blade / 30, { colour });
  const turn = ([x, y, z]: Point, angle: number): Point => {
    const [dx, dy] = [x - hub[0], y - hub[1]];
    return [
      hub[0] + dx * Math.cos(angle) - dy * Math.sin(angle),
      hub[1] + dx * Math.sin(angle) + dy * Math.cos(angle),
      z,
    ];
  };
  for (const third of [0, 1, 2]) {
    const tip = turn([hub[0], hub[1] + blade, hub[2]], 0.4 + (2 * Math.PI * third) / 3);
    raster.rod(hub, tip, blade / 40, { colour, before: (point) => turn(point, 0.16) });
  }
}

function van(raster: Raster, x: number, z: number): void {
  const step: Point = [-0.22, 0, -0.05];
  raster.box([x, GROUND + 0.35, z], [x + 3, GROUND + 2.5, z + 1.9], moved([226, 84, 52], step));
  raster.box([x - 1.2, GROUND + 0.35, z], [x, GROUND + 1.85, z + 1.9], moved([240, 190, 60], step));
  raster.box([x - 1, GROUND + 1.15, z - 0.01], [x - 0.2, GROUND + 1.7, z], moved([60, 90, 120], step));
  raster.rod([x - 0.9, GROUND + 1.85, z], [x - 0.6, GROUND + 3.4, z], 0.01, moved([20, 20, 20], step));
  for (const axle of [x - 0.5, x + 2.2]) {
    raster.rod([axle, GROUND + 0.38, z], [axle, GROUND + 0.38, z], 0.38, moved([28, 28, 30], step));
  }
}

export function drawRoad(raster: Raster): void {
  raster.ground(GROUND, 400, ([x, , z]) => {
    if (z > 13 && z < 20)
      return Math.abs(z - 15.5) < 0.2 && Math.floor(x / 2) % 2 ? [235, 235, 225] : [84, 86, 94];
    return Math.floor(x / 1.5 + z / 6) % 2 ? [104, 158, 72] : [92, 146, 66];
  });
  hills(raster, 380, 26, [126, 156, 176]);
  hills(raster, 220, 7, [92, 136, 110]);
  latticeMast(raster, [-13, 0, 75], 26);
  windTurbine(raster, [4, 20, 110], 12);
  tree(raster, [-8.2, GROUND, 13], 8.2, 7);
  tree(raster, [24, GROUND, 42], 9, 12);
  van(raster, -3.2, 14);

  const poles = [2, 11, 30, 49, 68].map((z, index): Point => [index ? 7.2 + index * 0.4 : 7, 4.6, z]);
  poles.forEach(([x, y, z], index) => {
    const wood: Surface = { colour: [96, 72, 52] };
    raster.rod([x, GROUND, z], [x, y + 0.3, z], 0.11, wood);
    raster.rod([x - 1.2, y, z], [x + 1.2, y, z], 0.05, wood);
    const next = poles.at(index + 1);
    for (const arm of next ? [-1.1, 1.1] : [])
      cable(raster, [x + arm, y, z], [next![0] + arm, y, next![2]], 0.5, 0.14);
  });
  for (const drop of [0, 0.7, 1.4])
    cable(raster, [7.6, 4.5 - drop, 11], [-16, 8.5 - drop, 17], 0.8, 0.11 - 0.16 * drop);

  const post = (index: number, height: number): Point => [
    0.4 + index * 0.55,
    GROUND + height,
    4.6 + index * 0.45,
  ];
  for (let index = 0; index < 16; index++) {
    raster.rod(post(index, 0), post(index, 1.05), 0.03, { colour: [232, 222, 200] });
    for (const height of [0.35, 0.65, 0.95])
      raster.rod(post(index, height), post(index + 1, height), 0.004, { colour: [70, 70, 70] });
  }
}

function sailingBoat(
  raster: Raster,
  x: number,
  z: number,
  length: number,
  colour: Colour,
  drift: Point,
): void {
  const at = (along: number, up: number): Point => [x + along * length, GROUND + up * length, z];
  // It rolls a little as it drifts, so the masthead moves most.
  const part = (paint: Colour): Surface => ({
    colour: paint,
    before: ([px, py, pz]) => [px - drift[0] - (py - GROUND) * drift[1], py, pz],
  });
  raster.polygon([at(-0.42, 0), at(0.36, 0), at(0.52, 0.13), at(-0.48, 0.11)], part(colour));
  raster.polygon([at(-0.25, 0.11), at(0.08, 0.11), at(0.03, 0.18), at(-0.22, 0.18)], part([240, 236, 226]));
  raster.rod(at(0.05, 0.1), at(0.05, 1.05), length / 160, part([200, 190, 170]));
  raster.polygon([at(0.03, 0.26), at(0.03, 0.75), at(-0.3, 0.26)], part([250, 246, 236]));
  // prettier-ignore
  const rigging = [[0.05, 1.05, 0.52, 0.13], [0.05, 1.05, -0.48, 0.11], [0.05, 0.8, 0.3, 0.12], [-0.04, 0.85, 0.14, 0.85]];
  for (const [x0, y0, x1, y1] of rigging) raster.rod(at(x0, y0), at(x1, y1), 0.008, part([40, 40, 46]));
}

export function drawHarbour(raster: Raster): void {
  raster.ground(GROUND, 600, ([x, , z]) =>
    Math.sin(z * 2.2 + 2 * Math.sin(x * 0.9)) > 0.75 ? [96, 158, 196] : [44, 108, 156],
  );
  hills(raster, 500, 18, [120, 146, 168]);
  latticeMast(raster, [46, 0, 80], 24);
  sailingBoat(raster, -5, 15, 7.5, [200, 56, 48], [0.05, 0.03, 0]);
  sailingBoat(raster, 4.5, 24, 9.5, [28, 52, 96], [-0.3, -0.02, 0]);
  sailingBoat(raster, -1, 60, 11, [240, 200, 70], [0.7, 0.01, 0]);
  raster.box([2.2, GROUND, 3.5], [9, GROUND + 0.5, 9], { colour: [150, 122, 90] });
  for (let z = 3.6; z < 9; z += 0.9) {
    raster.rod([2.3, GROUND + 0.5, z], [2.3, GROUND + 1.4, z], 0.025, { colour: [235, 235, 235] });
    if (z < 8) cable(raster, [2.3, GROUND + 1.35, z], [2.3, GROUND + 1.35, z + 0.9], 0.12, 0.01);
  }
}
