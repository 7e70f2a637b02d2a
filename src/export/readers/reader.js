// Reads the parameters from standard input and spells the answer.
const textLayout = {
  lines: require('fs').readFileSync(0, 'utf8').split('\n').reverse(),

  /** @param {string} word @param {string} leaf */
  token(word, leaf) {
    if (leaf === 'string') return word;
    if (leaf === 'bool') return word === 'true';
    return Number.isSafeInteger(Number(word)) ? Number(word) : BigInt(word);
  },

  /** @returns {string} */
  line() {
    return this.lines.pop() ?? '';
  },

  /** @param {string} leaf @returns {any[]} */
  row(leaf) {
    return this.line().split(' ').filter(Boolean).map((word) => this.token(word, leaf));
  },

  /** @param {number} lists @param {string} leaf @returns {any} */
  read(lists, leaf) {
    if (lists === 0) return this.token(this.line(), leaf);
    const [length] = this.row('int');
    if (lists === 2) return Array.from({ length }, () => this.row(leaf));
    return leaf === 'string' ? Array.from({ length }, () => this.line()) : this.row(leaf);
  },

  /** @param {any} value @param {number} lists @param {string} leaf @returns {string} */
  write(value, lists, leaf) {
    if (lists === 0) return String(leaf === 'bool' ? Boolean(value) : value);
    return [value.length, ...Array.from(value, (item) => this.write(item, lists - 1, leaf))].join('\n');
  },
};
