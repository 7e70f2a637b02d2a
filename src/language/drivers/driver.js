// The worker's side of the protocol.
// Usage: driver.js function|program|once SOURCE [CALLEE BIG_INTEGERS TYPES...]
// A type is its number of lists and then its leaf, as in 1int. The answer's type comes first.
'use strict';

const fs = require('fs');
const util = require('util');
const vm = require('vm');

const [READY, ANSWERS, MALFORMED, CRASH, STACK_OVERFLOW, MEMORY, REJECTED, EXITED] = Array(8).keys();
const MAGIC = 0x44504a00;
const FILE_NAME = 'submission.js';
const [mode, path, callee, bigIntegers, ...codes] = process.argv.splice(2);
const stop = process.exit.bind(process);

let input = new Int32Array(0);
let at = 0;
/** @type {number[]} */
let answers = [];

/** @param {number} count */
function receive(count) {
  const words = new Int32Array(count);
  for (let done = 0; done < words.byteLength; ) {
    done += fs.readSync(3, words, done, words.byteLength - done, null) || stop(0);
  }
  return words;
}

/** @param {number} tag @param {number} count @param {string | number[]} payload */
function reply(tag, count = 0, payload = '') {
  const body = typeof payload === 'string' ? Buffer.from(payload) : Buffer.from(new Int32Array(payload).buffer);
  const frame = Buffer.concat([Buffer.from(Int32Array.of(MAGIC + tag, count, body.length).buffer), body]);
  for (let done = 0; done < frame.length; ) done += fs.writeSync(4, frame, done);
}

/** @param {any} error */
function report(error) {
  const line = Number(/submission\.js:(\d+)/.exec(error?.stack)?.[1] ?? 0);
  const message = error instanceof Error ? String(error) : `threw ${util.inspect(error)}`;
  const tag = message.includes('call stack size') ? STACK_OVERFLOW : CRASH;
  reply(message.includes('allocation failed') ? MEMORY : tag, line, message);
}

/** A missing module fails only when it is used, since tests are all that usually need one. */
function lenientRequire(/** @type {string} */ name) {
  if (require('module').builtinModules.includes(name.replace(/^node:/, ''))) return require(name);
  const fail = () => {
    throw new Error(`cannot find module '${name}'`);
  };
  /** @type {any} */
  const missing = new Proxy(class {}, { get: () => missing, apply: fail, construct: fail });
  return missing;
}

/** Gives a function that runs the file, and returns what `ending` does. @param {string} ending */
function compile(ending) {
  const source = fs.readFileSync(path, 'utf8');
  const build = (/** @type {string} */ text) =>
    vm.compileFunction(text, ['require', 'module', 'exports'], { filename: FILE_NAME });
  let run;
  try {
    build(source);
    run = build(`${source}\n;${ending}`);
  } catch (/** @type {any} */ error) {
    try {
      // A program that is a module may await at its top level.
      if (mode === 'function') throw error;
      run = build(`(async () => {${source}\n})();`);
    } catch {
      reply(REJECTED, 0, error.stack.split('\n    at ')[0]);
      return stop(0);
    }
  }
  return () => {
    const module = { exports: {} };
    const require = Object.assign(lenientRequire, { main: mode === 'function' ? undefined : module });
    return run.call(module.exports, require, module, module.exports);
  };
}

/** @param {number} lists @param {string} leaf @returns {any} */
function take(lists, leaf) {
  const first = input[at++];
  if (lists > 0) {
    const items = [];
    for (let index = 0; index < first; index++) {
      items.push(lists === 1 && leaf === 'int' ? input[at++] : take(lists - 1, leaf));
    }
    return items;
  }
  if (leaf === 'string') return Buffer.from([...input.subarray(at, (at += first))]).toString();
  if (leaf !== 'long') return leaf === 'bool' ? first !== 0 : first;
  const big = (BigInt(input[at++]) << 32n) | BigInt(first >>> 0);
  return bigIntegers === 'true' || !Number.isSafeInteger(Number(big)) ? big : Number(big);
}

/** Says whether the value has the right type. @param {any} value @param {number} lists @param {string} leaf @returns {boolean} */
function put(value, lists, leaf) {
  if (lists > 0) {
    if (!Array.isArray(value) && !util.types.isTypedArray(value)) return false;
    answers.push(value.length);
    return Array.from(/** @type {any} */ (value)).every((item) => put(item, lists - 1, leaf));
  }
  if (leaf === 'bool') {
    if (value !== true && value !== false && value !== 0 && value !== 1) return false;
    answers.push(value ? 1 : 0);
  } else if (leaf === 'string') {
    if (typeof value !== 'string') return false;
    answers.push(Buffer.byteLength(value));
    Buffer.from(value).forEach((byte) => answers.push(byte));
  } else {
    if (typeof value !== 'bigint' && !Number.isInteger(value)) return false;
    const big = BigInt(value);
    answers.push(Number(BigInt.asIntN(32, big)), Number(big >> 32n));
    return big === BigInt.asIntN(64, big);
  }
  return true;
}

function serveFunction() {
  process.exit = () => {
    throw new Error('called process.exit() without answering');
  };
  const [returns, ...params] = codes.map((code) => ({ lists: Number(code[0]), leaf: code.slice(1) }));
  const args = params.map(({ lists, leaf }) => `dpjudgeTake(${lists}, '${leaf}')`);
  const call = compile(`return (dpjudgeTake) => ${callee}(${args});`)();
  reply(READY);
  for (;;) {
    const [count, oneByOne, size] = receive(3);
    [input, at, answers] = [receive(size), 0, []];
    try {
      for (let done = 1; done <= count; done++) {
        const result = call(take);
        if (!put(result, returns.lists, returns.leaf)) {
          reply(MALFORMED, 0, util.inspect(result).slice(0, 200));
          break;
        }
        if (oneByOne || done === count) reply(ANSWERS, oneByOne ? 1 : count, answers.splice(0));
      }
    } catch (error) {
      report(error);
    }
  }
}

/** Runs the program on each request, each time until the event loop is empty. */
function serveProgram() {
  const { Readable } = require('stream');
  const run = compile('');
  const ownGlobals = new Set(Object.keys(globalThis));
  const exited = Symbol('exit');
  const write = process.stdout.write;
  /** @type {unknown[]} */
  let errors = [];
  process.exit = (/** @type {any} */ status) => {
    process.exitCode = status;
    process.stdout.write = () => true;
    throw exited;
  };
  const start = () => {
    receive(3);
    const stdin = new Readable({ read: () => stdin.push(fs.readFileSync(0)) && stdin.push(null) });
    Object.defineProperty(process, 'stdin', { value: Object.assign(stdin, { fd: 0 }), configurable: true });
    run();
  };
  process.on('uncaughtException', (error) => errors.push(error));
  process.on('unhandledRejection', (error) => errors.push(error));
  process.on('beforeExit', () => {
    const status = Number(process.exitCode ?? 0);
    process.emit('exit', status);
    process.removeAllListeners('exit');
    if (errors.length > 0 && errors[0] !== exited) report(errors[0]);
    else reply(EXITED, status & 0xff);
    [errors, process.exitCode, process.stdout.write] = [[], undefined, write];
    Object.keys(globalThis).forEach((name) => ownGlobals.has(name) || Reflect.deleteProperty(globalThis, name));
    setImmediate(start);
  });
  reply(READY);
  setImmediate(start);
}

if (mode === 'program') {
  serveProgram();
} else {
  process.on('uncaughtException', (error) => {
    report(error);
    stop(1);
  });
  if (mode === 'function') serveFunction();
  else compile('')();
}
