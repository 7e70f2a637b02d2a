// The worker's side of the protocol.
// DPJUDGE_MODE is function (with the arguments BIG_INTEGERS ANSWER_TYPE), program, or once, in which
// Node runs the submission itself after this file.
'use strict';

const fs = require('node:fs');
const util = require('node:util');
const { Wire } = require('./wire.js');

const [READY, ANSWERS, MALFORMED, CRASH, STACK_OVERFLOW, MEMORY, /* REJECTED */, EXITED, STARTED, /* UNABLE */, COUNTS] = Array(11).keys();
const MAGIC = 0x44504a00;
const PATH = `${__dirname}/submission.js`;
const mode = process.env.DPJUDGE_MODE;
const stop = process.exit.bind(process);
const counts = new Int32Array(Number(process.env.DPJUDGE_BLOCKS ?? 0));
const mostSteps = Number(process.env.DPJUDGE_MOST_STEPS);

/** @param {number} block */
function tick(block) {
  if (++counts[block] > mostSteps) throw new Error('out of steps');
}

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
  if (counts.length > 0 && ![READY, STARTED, COUNTS].includes(tag)) {
    reply(COUNTS, 0, Array.from(counts));
    counts.fill(0);
  }
  const body = typeof payload === 'string' ? Buffer.from(payload) : Buffer.from(new Int32Array(payload).buffer);
  const frame = Buffer.concat([Buffer.from(Int32Array.of(MAGIC + tag, count, body.length).buffer), body]);
  for (let done = 0; done < frame.length; ) done += fs.writeSync(4, frame, done);
}

/** @param {any} error */
function report(error) {
  const line = Number(/submission\.js:(\d+)/.exec(error?.stack)?.[1] ?? 0);
  const spelt = error instanceof Error ? String(error) : `threw ${util.inspect(error)}`;
  const message = spelt.split(/\nRequire stack| imported from /)[0].replaceAll(`${__dirname}/`, '');
  const tag = message.includes('call stack size') ? STACK_OVERFLOW : CRASH;
  reply(message.includes('allocation failed') ? MEMORY : tag, line, message);
}

/** Reports what nothing catches, and leaves Node to end the process as it would have. */
function watchErrors() {
  process.on('uncaughtExceptionMonitor', (error) => {
    if (process.listenerCount('uncaughtException') > 0) return;
    const isInSource = error instanceof SyntaxError && !/\n {4}at .*(submission\.js|JSON\.parse)/.test(error.stack ?? '');
    if (isInSource) fs.writeSync(2, 'dpjudge: syntax error\n');
    else report(error);
  });
}

/** Gives a function that runs the file as a script, with variables of its own each time. */
function compile() {
  const source = fs.readFileSync(PATH, 'utf8');
  const names = ['exports', 'require', 'module', '__filename', '__dirname'];
  const build = (/** @type {string} */ text) => require('node:vm').compileFunction(text, names, { filename: PATH });
  /** @type {Function} */
  let run;
  try {
    run = build(source);
  } catch {
    // A program that is a module may await at its top level.
    run = build(`(async () => {${source}\n})();`);
  }
  return () => {
    const module = { exports: {} };
    const ownRequire = Object.assign((/** @type {string} */ name) => require(name), { main: module });
    run.call(module.exports, module.exports, ownRequire, module, PATH, __dirname);
  };
}

/** Loads the file as Node would import it. */
async function load() {
  try {
    return require(PATH);
  } catch (/** @type {any} */ error) {
    // Imported, a module may await, and its syntax error comes with a line.
    if (error?.code === 'ERR_REQUIRE_ASYNC_MODULE' || error?.stack?.includes('compileSourceTextModule')) return import(PATH);
    throw error;
  }
}

async function serveFunction() {
  const [bigIntegers, answerType] = process.argv.splice(2);
  const wire = new Wire();
  wire.bigIntegers = bigIntegers === 'true';
  process.exit = () => {
    throw new Error('called process.exit() without answering');
  };
  const exported = await load();
  const call = Reflect.get(globalThis, 'dpjudgeCall');
  reply(READY);
  for (;;) {
    const [count, oneByOne, size] = receive(3);
    [wire.input, wire.at, wire.output, wire.hasCycle] = [receive(size), 0, [], false];
    try {
      for (let done = 1; done <= count; done++) {
        const result = call(wire, exported);
        if (!wire.put(result, answerType)) {
          reply(MALFORMED, 0, wire.hasCycle ? 'nodes that form a cycle' : util.inspect(result).slice(0, 200));
          break;
        }
        if (oneByOne || done === count) reply(ANSWERS, oneByOne ? 1 : count, wire.output.splice(0));
      }
    } catch (error) {
      report(error);
    }
  }
}

/** Runs the program on each request, each time until the event loop is empty. */
function serveProgram() {
  const { Readable } = require('node:stream');
  const run = compile();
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
    const words = new Uint32Array(receive(receive(3)[2]).buffer);
    process.argv = [process.execPath, PATH, ...Array.from(words, String)];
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

// A module has no `require` of its own, and solutions expect one.
Object.defineProperty(globalThis, 'require', { value: require, writable: true, configurable: true });
Object.defineProperty(globalThis, 'dpjudgeTick', { value: tick });
// A Worker loads this file again.
if (require('node:worker_threads').isMainThread) {
  reply(STARTED);
  if (mode === 'program') serveProgram();
  else watchErrors();
  if (mode === 'function') serveFunction();
}
