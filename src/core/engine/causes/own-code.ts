import type { CalledModule } from '../../config/module';
import type { Fix } from '../../model/cause';

/**
 * A fix that edits these modules. One with a local source outside the root module's folder may be the team's own, or
 * a copy of somebody else's, and a plan does not say which. `otherwise` is what to do about a copy.
 */
export function ifOwnCode(fix: Fix, modules: CalledModule[], otherwise: string): Fix {
  const folder = modules.map(folderOf).find((each) => each[0] === '..');
  if (!folder) return fix;
  const edit = fix.text.charAt(0).toLowerCase() + fix.text.slice(1);
  return {
    ...fix,
    text: `If ${folder.join('/')} is a copy of somebody else's module, ${otherwise}. If it is yours, ${edit}`,
  };
}

/** The steps from the root module's folder to that of a module with a local source. */
function folderOf({ parent, call }: CalledModule): string[] {
  const steps = parent ? folderOf(parent) : [];
  for (const step of call?.source?.split(/[/\\]/) ?? []) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps;
}
