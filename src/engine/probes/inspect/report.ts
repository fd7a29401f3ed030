import type { InspectionReport } from '../../../core/reports';
import type { Inspection } from './inspect';

/** An inspection as plain data, for the command line and the library. `nameOf` gives a file the user's name for it. */
export function inspectionReport(
  { findings, skipped }: Inspection,
  nameOf = (file: string) => file,
): InspectionReport {
  return {
    findings: findings.map(({ kind, message, advice, witnesses, pass, address, barrier }) => ({
      kind,
      lines: witnesses.map(({ place }) => place.line),
      files: witnesses.map(({ place }) => nameOf(place.file)),
      message,
      advice,
      pass,
      dispatch: witnesses[0].invocation?.dispatch,
      invocations: witnesses.flatMap(({ invocation }) => (invocation ? [invocation.id] : [])),
      address,
      barrier,
    })),
    skipped,
  };
}
