// A file's marks are the fingerprints by which it is known in a later page.

type Marks = string[] | undefined;

/** Whether nothing has changed in the file. */
export const haveAllMarks = (kept: Marks, published: string[]): boolean =>
  kept?.join() === published.join();

/** Whether some part of the file has outlasted an edit. */
export const shareMark = (kept: Marks, published: string[]): boolean =>
  published.some((mark) => kept?.includes(mark));
