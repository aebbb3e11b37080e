// Cargo's runner for the replay on wasm32-unknown-unknown.
import { readFile } from "node:fs/promises";
import process from "node:process";

/** @type {(hash: bigint) => string} */
const hex = (hash) => BigInt.asUintN(64, hash).toString(16).padStart(16, "0");

/** @type {(path: bigint, states: bigint) => void} */
const print = (path, states) => {
  process.stdout.write(`path ${hex(path)}, states ${hex(states)}\n`);
};

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]), { host: { print } });
process.exitCode = instance.exports.main(0, 0);
