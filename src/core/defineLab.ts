import type { PortedLab } from './lab';
import { joinOperations, type LabOfOperations } from './operations';

/** Checks a lab, or a lab made of operations, against its own parameter type, which the rest of the program need not know. */
export function defineLab<P>(lab: PortedLab<P> | LabOfOperations<P>): PortedLab;
export function defineLab(lab: PortedLab | LabOfOperations): PortedLab {
  return 'operations' in lab ? joinOperations(lab) : lab;
}
