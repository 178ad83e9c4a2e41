// Calls to the server, and the shapes of its answers. The library's `View` describes them.

/**
 * @typedef {[number, number]} Pair
 * @typedef {{at: Pair, point: Pair, name: string, text: string}} Site
 * @typedef {"clues" | "lists" | "marks" | "rooms" | "lines" | "holes"} Kind
 * @typedef {{id: number, name: string, kind: Kind, holds: string, keys: string[], sites: Site[]}} Field
 * @typedef {{file?: string, line?: number, column?: number, extent?: number, message: string, hint?: string}} Problem
 * @typedef {{svg: string, extent: [number, number, number, number], cell: number}} Picture
 * @typedef {{op: string} & Record<string, unknown>} Edit
 *
 * @typedef {object} View
 * @property {Picture?} picture
 * @property {{rows: number, columns: number}?} size
 * @property {boolean} hex
 * @property {boolean} ruled
 * @property {Field[]} fields
 * @property {{name: string, value: string, choices: string[]}[]} settings
 * @property {{kind: string, title: string, grade: string?}?} verdict
 * @property {string[]} notes
 * @property {{kind: string, point: Pair, whole: boolean}[]} marks
 * @property {string[]} plan
 * @property {Problem?} error
 * @property {Problem?} warning
 * @property {number[]} written
 */

/** The server has answered, and said no. */
export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems.map(sentence).join("\n"));
    this.problems = problems;
  }
}

/** Advice that names a flag is for the command line. @param {Problem} problem */
export const sentence = ({ message, hint }) => (hint && !/--\w/.test(hint) ? `${message}: ${hint}` : message);

/** What to tell the user of a call that has failed. @param {unknown} failure */
export const reason = (failure) =>
  failure instanceof Refusal ? failure.message : "the server does not answer";

/**
 * Yields each line of the answer as it comes. Aborting the signal stops the server's work.
 * @param {{ask: string} & Record<string, unknown>} question
 * @param {import("./work.js").Work} work
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* call(question, { name, original, source, text }, signal) {
  const sent = {
    name,
    source: source === original ? null : source.toWellFormed(),
    text: text.toWellFormed(),
  };
  const response = await fetch("call", {
    method: "POST",
    body: JSON.stringify({ ...sent, ...question }),
    signal,
  });
  if (!response.ok || !response.body) throw new Refusal([{ message: await response.text() }]);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("the answer was cut short");
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      signal?.throwIfAborted();
      const message = JSON.parse(line);
      if (message.errors) throw new Refusal(message.errors);
      if (message.done) return;
      yield message;
    }
  }
}

/** The answer to a call that has only one line. @param {Parameters<typeof call>} parts */
export async function ask(...parts) {
  let answer;
  for await (const line of call(...parts)) answer = line;
  return answer;
}
