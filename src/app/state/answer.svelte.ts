/**
 * The worker's answer to a question that depends on the page's state. The last answer stays until the next one
 * arrives, and one that is overtaken is dropped. Call it while a component is set up.
 */
export function answerTo<T>(question: () => Promise<T | undefined> | undefined): {
  readonly value: T | undefined;
  readonly arrived: boolean;
} {
  let answer = $state.raw<{ value: T | undefined }>();
  $effect(() => {
    let isCurrent = true;
    void Promise.resolve(question()).then((value) => isCurrent && (answer = { value }));
    return () => (isCurrent = false);
  });
  return {
    get value() {
      return answer?.value;
    },
    get arrived() {
      return answer !== undefined;
    },
  };
}
