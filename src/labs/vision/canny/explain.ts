import type { Task } from '../../../core/lab';
import type { Explanation, Step, Texel } from '../../../core/panels';
import { hex } from '../../../core/text';
import { around, Plane, squareMark } from '../image';
import type { CannyParams } from './params';
import { AHEAD, barsOf, gradientAt, isPeak } from './reference';

const PHASES = ['across', 'down and right', 'down', 'down and left'];

export function explainCanny(
  { params, inputs }: Task<CannyParams>,
  { x, y }: Texel,
): Explanation | undefined {
  const image = new Plane(inputs.image);
  if (!image.inside(x, y)) return undefined;
  const { gx, gy, packed, strength } = gradientAt(image, params, x, y);
  const strengthBeside = (dx: number, dy: number) =>
    image.inside(x + dx, y + dy) ? gradientAt(image, params, x + dx, y + dy).strength : 0;
  const phase = packed & 3;
  const [aheadX, aheadY] = AHEAD[phase];
  const peak = isPeak(phase, strengthBeside(-aheadX, -aheadY), strength, strengthBeside(aheadX, aheadY));
  const measure = params.originalQuirks
    ? 'the packed magnitude'
    : params.norm === 'L2'
      ? 'gx² + gy²'
      : '|gx| + |gy|';
  const rows = around(1, (dx, dy) => {
    const text = String(strengthBeside(dx, dy));
    return { text, tone: dx === 0 && dy === 0 ? 'chosen' : dx * aheadY === dy * aheadX ? 'marked' : 'muted' };
  });

  const steps: Step[] = [
    {
      title: `Gradient (${gx}, ${gy})`,
      text: `magPhase is ${hex(packed, 4)}: magnitude ${packed >> 2}, and phase ${phase}, ${PHASES[phase]}.`,
    },
    {
      title: peak ? 'A peak' : 'Not a peak, so not an edge',
      text: `Its strength, ${measure}, must beat the two marked neighbours${phase % 2 ? '' : '; a tie with the later one is enough'}.`,
      table: { rows },
    },
  ];
  if (peak) steps.push(gradeStep(strength, barsOf(params)));
  return { steps, marks: [squareMark([x, y], params.aperture >> 1, 'area')] };
}

function gradeStep(strength: number, [low, high]: number[]): Step {
  if (strength > high)
    return { title: 'Strong, so an edge', text: `${strength} is above the high threshold, ${high}.` };
  if (strength <= low)
    return { title: 'Too faint for an edge', text: `${strength} is not above the low threshold, ${low}.` };
  return {
    title: 'Weak',
    text: `${strength} is above ${low} but not ${high}, so it is an edge only if a chain of weak peaks joins it to a strong one.`,
  };
}
