// Draws the explanations that dpjudge computed. Every value and best move is read from them, and
// text only ever enters the page as text nodes.

/**
 * @typedef {{ coins: { start: number, end: number }, takes: string, gain: number, to: string, loss: number }} Move
 * @typedef {Move & { number: number, player: string, first: number, second: number }} Turn
 * @typedef {{ label: string, left: string, sum: number, dp: number, working: string, moves: Move[] }} Entry
 * @typedef {{ player: string | null, takes: string | null, label: string, left: string, dp: number,
 *   optimal: boolean, repeat: boolean, continues: boolean, children: TreeNode[] }} TreeNode
 * @typedef {{ answer: unknown, outcome: string, notes: string[], recurrence: string, row: number[] | null,
 *   tree: { cut: string | null, root: TreeNode }, table: Abridged<Entry>, line: Abridged<Turn>,
 *   effort: { text: string } }} Explanation
 */
/**
 * @template T
 * @typedef {{ head: T[], omitted: number, tail: T[] }} Abridged
 */

/** @type {(scope: ParentNode, selector: string) => HTMLElement} */
const find = (scope, selector) => /** @type {HTMLElement} */ (scope.querySelector(selector));

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
const html = (tag, ...children) => {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
};

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes, ...children) => {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
};

/** @type {(list: Abridged<unknown>) => string} */
const omission = (list) => `… ${list.omitted.toLocaleString("en")} more`;

// The tree's geometry, in units where its monospace font is 13 high.
const [LETTER, LINE, PADDING, GAP, EDGE] = [7.9, 16, 8, 8, 28];
// A tree wider than this grows to the right, because a page scrolls down more easily than across.
const WIDEST_UPRIGHT = 1300;

/** @type {(node: TreeNode) => string[]} */
const boxLines = (node) =>
  node.children.length || node.continues ? [node.left, `dp[${node.label}]=${node.dp}${node.continues ? " …" : ""}`] : ["end"];

/** @type {(lines: string[]) => [number, number]} */
const textSize = (lines) => [Math.max(...lines.map((line) => line.length + 1)) * LETTER + GAP / 2, lines.length * LINE + PADDING];

/** @type {(node: TreeNode, sideways: boolean) => number} The room that a subtree needs beside its siblings. */
function breadth(node, sideways) {
  const own = sideways ? textSize(boxLines(node))[1] : textSize([...boxLines(node), node.takes ?? ""])[0];
  return Math.max(own + GAP, childrenBreadth(node, sideways));
}

/** @type {(node: TreeNode, sideways: boolean) => number} */
const childrenBreadth = (node, sideways) => node.children.reduce((total, child) => total + breadth(child, sideways), 0);

/** @type {(frame: HTMLElement, explanation: Explanation) => void} */
function drawTree(frame, { tree, outcome }) {
  const sideways = breadth(tree.root, false) > WIDEST_UPRIGHT;
  /** @type {(across: number, down: number) => number[]} Turns a place in the tree into x and y. */
  const point = (across, down) => (sideways ? [down, across] : [across, down]);
  /** @type {(lines: string[]) => number} How far `lines` reach from the root towards the leaves. */
  const reach = (lines) => textSize(lines)[sideways ? 0 : 1];
  const [edges, boxes] = [svg("g", {}), svg("g", {})];
  let depth = 0;

  /** @type {(node: TreeNode, across: number, down: number) => void} */
  function place(node, across, down) {
    const lines = boxLines(node);
    const [[width, height], [x, y]] = [textSize(lines), point(across, down + reach(lines) / 2)];
    const box = svg("g", { class: `node${node.optimal ? " optimal" : ""}${node.repeat ? " repeat" : ""}` });
    box.append(svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 6 }));
    box.append(...lines.map((line, index) => svg("text", { x, y: y + LINE * (index - (lines.length - 1) / 2) }, line)));
    if (node.takes) {
      const [x, y] = point(across, down - reach([node.takes]) / 2);
      box.append(svg("text", { x, y, class: `takes ${node.player}` }, node.takes));
    }
    boxes.append(box);
    const bottom = down + reach(lines);
    const childDown = bottom + EDGE + Math.max(...node.children.map((child) => reach([child.takes ?? ""])));
    depth = Math.max(depth, bottom + GAP);
    let start = across - childrenBreadth(node, sideways) / 2;
    for (const child of node.children) {
      const [middle, end] = [start + breadth(child, sideways) / 2, childDown - reach([child.takes ?? ""])];
      const curve = `M${point(across, bottom)} C${point(across, bottom + EDGE)} ${point(middle, bottom)} ${point(middle, end)}`;
      edges.append(svg("path", { d: curve, class: child.optimal ? "optimal" : "" }));
      place(child, middle, childDown);
      start += breadth(child, sideways);
    }
  }

  place(tree.root, breadth(tree.root, sideways) / 2, GAP);
  const [width, height] = point(breadth(tree.root, sideways), depth);
  const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": outcome }, edges, boxes);
  drawing.style.setProperty("--width", String(width));
  frame.append(drawing);
  if (!sideways) frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}

/** @type {(section: HTMLElement, explanation: Explanation) => void} */
function stepThroughTable(section, { table, recurrence }) {
  const entries = [...table.head, ...table.tail];
  const rows = entries.map(({ label, left, sum, working, dp }) =>
    html("tr", ...[`dp[${label}]`, left, sum, working, dp].map((text) => html("td", html("span", String(text))))),
  );
  find(section, ".recurrence").textContent = recurrence;
  find(section, "tbody").append(...rows);
  if (table.omitted) rows[table.head.length].before(html("tr", Object.assign(html("td", omission(table)), { colSpan: 5 })));
  let current = 0;

  /** @type {(index: number) => void} */
  function fillUpTo(index) {
    current = Math.max(0, Math.min(index, entries.length - 1));
    const { label, working, dp, moves } = entries[current];
    rows.forEach((row, at) => {
      row.classList.toggle("pending", at > current);
      row.classList.toggle("current", at === current);
      row.classList.toggle("used", moves.some((move) => move.to === entries[at].label));
    });
    const best = moves.find((move) => move.loss === 0);
    find(section, ".status").textContent = best
      ? `dp[${label}] = ${working} = ${dp}. Take ${best.takes} and leave dp[${best.to}].`
      : `dp[${label}] = ${dp}: ${working}.`;
    // Not `disabled`, which would take the focus away from someone on a keyboard.
    find(section, ".back").ariaDisabled = String(current === 0);
    find(section, ".step").ariaDisabled = String(current === entries.length - 1);
    const scroller = find(section, ".scroller");
    scroller.scrollTop = rows[current].offsetTop - scroller.clientHeight / 2;
  }

  find(section, ".clear").onclick = () => fillUpTo(0);
  find(section, ".back").onclick = () => fillUpTo(current - 1);
  find(section, ".step").onclick = () => fillUpTo(current + 1);
  find(section, ".fill").onclick = () => fillUpTo(entries.length);
  fillUpTo(0);
}

/** @type {(board: HTMLElement, row: number[], entries: Entry[], reader: number) => void} `reader` is 0 to move first. */
function startGame(board, row, entries, reader) {
  const coins = row.map((value) => html("li", String(value)));
  const totals = [0, 0];
  let at = entries[entries.length - 1];
  find(board, ".coins").replaceChildren(...coins);
  find(board, ".log").replaceChildren();
  find(board, ".go-first").ariaPressed = String(reader === 0);
  find(board, ".go-second").ariaPressed = String(reader === 1);

  /** @type {(player: number, move: Move) => void} */
  function make(player, move) {
    const side = player === 0 ? "first" : "second";
    totals[player] += move.gain;
    for (const coin of coins.slice(move.coins.start, move.coins.end)) coin.className = `taken ${side}`;
    const remark = move.loss ? `That gives up ${move.loss}.` : "No move is better.";
    const text = player === reader ? `You take ${move.takes}. ${remark}` : `The opponent takes ${move.takes}.`;
    find(board, ".log").append(Object.assign(html("li", text), { className: side }));
    at = entries.find((entry) => entry.label === move.to) ?? entries[0];
  }

  function reply() {
    const best = at.moves.find((move) => move.loss === 0);
    if (best) make(1 - reader, best);
  }

  /** @type {(move: Move) => void} */
  function choose(move) {
    make(reader, move);
    reply();
    offerMoves();
    find(board, at.moves.length ? ".moves button" : "[aria-pressed=true]").focus();
  }

  function offerMoves() {
    const [mine, theirs] = [totals[reader], totals[1 - reader]];
    const ending = ["You lose.", "It is a tie.", "You win."][Math.sign(mine - theirs) + 1];
    find(board, ".status").textContent = `You have ${mine} and the opponent has ${theirs}. ${at.moves.length ? "Your move." : ending}`;
    const buttons = at.moves.map((move) => Object.assign(html("button", `Take ${move.takes}`), { onclick: () => choose(move) }));
    find(board, ".moves").replaceChildren(...buttons);
  }

  if (reader === 1) reply();
  offerMoves();
}

/** @type {(section: HTMLElement, explanation: Explanation) => void} */
function offerPlay(section, { row, table, line }) {
  /** @type {(turn: Turn) => HTMLElement} */
  const describe = ({ number, player, takes, first, second }) =>
    Object.assign(html("li", `${player} takes ${takes}: ${first} to ${second}`), { className: player, value: number });
  const gap = line.omitted ? [Object.assign(html("li", omission(line)), { className: "gap" })] : [];
  find(section, ".line").append(...line.head.map(describe), ...gap, ...line.tail.map(describe));
  const board = find(section, ".board");
  if (!row) {
    board.hidden = true;
    find(section, ".too-long").hidden = false;
    return;
  }
  find(board, ".go-first").onclick = () => startGame(board, row, table.head, 0);
  find(board, ".go-second").onclick = () => startGame(board, row, table.head, 1);
  startGame(board, row, table.head, 0);
}

/** @type {Explanation[]} */
const explanations = JSON.parse(find(document, "#explanations").textContent ?? "[]");

/** @type {(host: HTMLElement) => void} */
function explore(host) {
  const explanation = explanations[Number(host.dataset.explanation)];
  host.append(/** @type {HTMLTemplateElement} */ (find(document, "#explorer")).content.cloneNode(true));
  find(host, ".outcome").textContent = `The answer is ${JSON.stringify(explanation.answer)}. ${explanation.outcome}`;
  find(host, ".notes").textContent = explanation.notes.join(" ");
  find(host, ".cut").textContent = explanation.tree.cut;
  find(host, ".effort").textContent = explanation.effort.text;
  drawTree(find(host, ".drawing"), explanation);
  stepThroughTable(find(host, ".filling"), explanation);
  offerPlay(find(host, ".play"), explanation);
}

/** @type {(submission: HTMLElement) => void} Fills in what is embedded once and shared by many rows. */
function reveal(submission) {
  const link = submission.querySelector("[data-source]");
  const source = link && find(document, `#${link.getAttribute("data-source")}`);
  if (source) link.replaceWith(Object.assign(html("pre", source.textContent ?? ""), { className: "source", tabIndex: 0 }));
  const host = submission.querySelector("[data-explanation]:empty");
  if (host instanceof HTMLElement) explore(host);
}

/** @type {(results: HTMLTableElement) => void} */
function browseResults(results) {
  // `toggle` does not bubble, so one listener for every row has to capture it.
  results.addEventListener("toggle", ({ target }) => target instanceof HTMLDetailsElement && target.open && reveal(target), true);
  const search = /** @type {HTMLInputElement} */ (find(document, "#search"));
  const verdict = /** @type {HTMLSelectElement} */ (find(document, "#verdict"));
  const rows = [...results.tBodies[0].rows].map((row) => ({ row, text: find(row, "summary").textContent?.toLowerCase() ?? "" }));
  const filters = find(document, "#filters");
  filters.hidden = false;
  filters.oninput = () => {
    const wanted = search.value.trim().toLowerCase();
    for (const { row, text } of rows) row.hidden = !text.includes(wanted) || !["", row.dataset.verdict].includes(verdict.value);
    find(filters, "#shown").textContent = `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length} shown`;
  };
}

const results = document.querySelector("#results");
if (results instanceof HTMLTableElement) browseResults(results);
else explore(find(document, "#single"));
