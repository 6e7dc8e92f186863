// Times Interactive Sudoku Solver, from a puzzle's text to its second solution or the proof that
// there is none. It takes the peer's folder, reads a JSON string a line, and answers each with the
// number of solutions and the seconds.
import { join, resolve } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const runner = join(resolve(process.argv[2]), "tools", "lib", "puzzle_runner.js");
const { buildSolver } = await import(pathToFileURL(runner));

for await (const line of createInterface({ input: process.stdin })) {
  let solutions = 0;
  const start = performance.now();
  buildSolver(JSON.parse(line)).internal.run({ maxSolutions: 2 }, () => solutions++);
  console.log(solutions, (performance.now() - start) / 1000);
}
