/** Lets the browser paint and take input before the caller goes on. */
export function nextTask(): Promise<void> {
  return new Promise((resume) => setTimeout(resume));
}
