export * from '../core/problems';
