// Runs `npm ci` unless node_modules is at least as new as the lockfile.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.log('Installing packages…');
  // The calling script's silence would otherwise hide a failure.
  execSync('npm ci --include=dev --loglevel=error', { stdio: 'inherit' });
}
